package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"sparkaudit/internal/gate"
	"sparkaudit/internal/profile"
	"sparkaudit/internal/report"
	"sparkaudit/internal/spark"
)

func (a *app) differencesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "differences",
		Short: "Write the known-differences page from the baseline's accepted differences",
		Long: `Write the project's known-differences page: each accepted difference in the gate's
baseline, with its category, its reason, a query, and a column for each profile.
Each entry is checked again, and those that no longer diverge, or could not be
checked, are listed. They leave the exit code at 0. With --engine, what only a
running engine shows is checked too.`,
		Example: `  sparkaudit differences -o docs/known-differences.md
  sparkaudit differences --profile 3.5 --engine dataframe:python:sparkless`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.differences(command.Context()) },
	}
}

func (a *app) differences(ctx context.Context) error {
	run, err := a.startGate(commonFormats)
	if err != nil {
		return err
	}
	if !run.file.exists {
		return fmt.Errorf("there is no baseline at %s; run 'sparkaudit gate --update', and list differences there under 'accepted'", run.file.shown)
	}
	ledger := run.baseline.Ledger()
	profiles, err := a.settings.ledgerProfiles(ledger)
	if err != nil {
		return err
	}
	names := []string{}
	for _, entry := range ledger {
		names = append(names, entry.Function)
	}
	var columns []gate.Column
	for _, name := range profiles {
		if a.profile() == nil || a.profile().Name != name {
			if err := a.settings.useProfile(name); err != nil {
				return err
			}
		}
		record, err := run.auditNamed(ctx, names)
		if err != nil {
			return err
		}
		columns = append(columns, gate.Column{Profile: *a.profile(), Record: record})
	}
	result := run.baseline.Differences(columns, run.today)
	if err := a.emit(run.format, func(out report.Output) error { return report.Differences(out, result) }); err != nil {
		return err
	}
	return a.conclude(result.Record)
}

// ledgerProfiles names the page's profiles, oldest release first. Unless the command line or the environment picks
// one, they are the user's own or else those of the releases read, the one in force, and any that an entry names.
func (s *settings) ledgerProfiles(ledger []gate.Acceptance) ([]string, error) {
	if s.inForce != nil && s.origins["profile"] <= environmentLayer {
		return []string{s.inForce.Name}, nil
	}
	names := slices.Collect(maps.Keys(s.profiles))
	if len(names) == 0 {
		releases, baseline := s.chosenReleases()
		names = slices.DeleteFunc(releases, func(release string) bool { return profile.LineOf(release) == "" })
		if len(names) == 0 {
			return nil, fmt.Errorf("no profile is named for %s; define one in %s", baseline, configName)
		}
	}
	releases := map[string]string{}
	add := func(name string) (added bool, err error) {
		resolved, err := profile.Resolve(name, s.profiles)
		if resolved != nil {
			added, releases[resolved.Name] = releases[resolved.Name] == "", resolved.Release
		}
		return added, err
	}
	for _, name := range append(names, s.profile) {
		if _, err := add(name); err != nil {
			return nil, err
		}
	}
	for _, entry := range ledger {
		for _, name := range entry.Profiles {
			added, err := add(name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", entry.At, err)
			}
			s.releasesFromTree = s.releasesFromTree || added
		}
	}
	return slices.SortedFunc(maps.Keys(releases), func(a, b string) int {
		return cmp.Or(spark.CompareReleases(releases[a], releases[b]), cmp.Compare(a, b))
	}), nil
}
