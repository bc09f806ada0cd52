package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
)

// Acceptance is a difference from Spark that the engine's maintainers have chosen to live with.
type Acceptance struct {
	Function string `yaml:"function,required"`
	Rule     string `yaml:"rule,required"`
	// Subject narrows it to one of the rule's findings.
	Subject  string         `yaml:"subject"`
	Reason   string         `yaml:"reason,required"`
	Category model.Category `yaml:"category"`
	// SQL shows the difference on the known-differences page, in place of the finding's own query.
	SQL  string `yaml:"sql"`
	Link string `yaml:"link"`
	// Profiles, Releases and Mode narrow it to some profiles, to some baseline releases, and to one ANSI mode.
	Profiles []string `yaml:"profiles"`
	Releases []string `yaml:"releases"`
	Mode     string   `yaml:"mode"`
	// Expires is the last day on which it holds.
	Expires string `yaml:"expires"`

	At model.Location
}

var modes = map[string]model.Flag{"ansi": model.Yes, "legacy": model.No}

// Validate implements yamlfile.Validator.
func (a *Acceptance) Validate() error {
	a.Rule, a.Mode = strings.ToLower(a.Rule), strings.ToLower(a.Mode)
	a.Category = model.Category(strings.NewReplacer("-", " ", "_", " ").Replace(strings.ToLower(string(a.Category))))
	if a.Category != "" && !slices.Contains(model.Categories, a.Category) {
		return fmt.Errorf("category %q is not intended, deferred, stub or out of scope", a.Category)
	}
	// A name with a dot is Python's, in which letter case matters.
	if !strings.Contains(a.Function, ".") {
		a.Function = strings.ToLower(a.Function)
	}
	if _, known := modes[a.Mode]; !known && a.Mode != "" {
		return fmt.Errorf("mode %q is neither ansi nor legacy", a.Mode)
	}
	if a.Link != "" && !strings.HasPrefix(a.Link, "https://") && !strings.HasPrefix(a.Link, "http://") {
		return fmt.Errorf("link %q does not start with https:// or http://", a.Link)
	}
	return checkDate("expires", a.Expires)
}

func checkDate(key, date string) error {
	if _, err := time.Parse(time.DateOnly, date); err != nil && date != "" {
		return fmt.Errorf("%s must be a date of the form 2030-12-31, not %q", key, date)
	}
	return nil
}

// holdsFor reports whether a record's release and profile are among those that it names.
func (a *Acceptance) holdsFor(record *model.Record) bool {
	// 4.2, 4.2.0 and v4.2.0 all name the release 4.2.0, and its line's profile.
	isRelease := func(named string) bool {
		return named == record.Baseline || strings.HasPrefix(record.Baseline+".", strings.TrimLeft(named, "vV")+".")
	}
	isProfile := func(named string) bool {
		return strings.EqualFold(named, cmp.Or(record.Profile, noProfile)) || isRelease(record.Profile) && isRelease(named)
	}
	return (len(a.Releases) == 0 || slices.ContainsFunc(a.Releases, isRelease)) &&
		(len(a.Profiles) == 0 || slices.ContainsFunc(a.Profiles, isProfile))
}

// matches reports whether it accepts one of a finding's subjects.
func (a *Acceptance) matches(finding model.Finding, subject string) bool {
	named := a.Subject == "" || a.Subject == finding.Subject || a.Subject == subject || a.Subject == brief(subject)
	return a.Function == finding.Function && a.Rule == finding.Rule && named &&
		(a.Mode == "" || modes[a.Mode] == cmp.Or(audit.ModeOf(finding, model.Unestablished), finding.ANSI))
}

func (a *Acceptance) expired(today string) bool { return a.Expires != "" && a.Expires < today }

// acceptances are those that hold for one run, with a mark on each that has matched.
type acceptances struct {
	all        []Acceptance
	record     *model.Record
	today      string
	byFunction map[string][]int
	matched    []bool
}

func newAcceptances(all []Acceptance, record *model.Record, today string) *acceptances {
	list := &acceptances{all: all, record: record, today: today, byFunction: map[string][]int{}, matched: make([]bool, len(all))}
	for i, acceptance := range all {
		if acceptance.holdsFor(record) && !acceptance.expired(today) {
			list.byFunction[acceptance.Function] = append(list.byFunction[acceptance.Function], i)
		}
	}
	return list
}

// of returns the acceptance of one of a finding's subjects, or nil.
func (l *acceptances) of(finding model.Finding, subject string) (found *Acceptance) {
	for _, i := range l.byFunction[finding.Function] {
		if a := &l.all[i]; a.matches(finding, subject) {
			if l.matched[i] = true; found == nil {
				found = a
			}
		}
	}
	return found
}

// notices tells of those that have expired or matched nothing. One that this run could not have matched is left alone.
func (l *acceptances) notices(couldShow func(*Acceptance) bool) (notices []model.Remark) {
	for i, a := range l.all {
		name := fmt.Sprintf("The accepted difference %s in %s", a.Rule, a.Function)
		switch {
		case !a.holdsFor(l.record):
		case a.expired(l.today):
			notices = append(notices, model.Remark{Location: a.At, Text: name + " expired on " + a.Expires + "; renew it or remove it."})
		case !l.matched[i] && couldShow(&a):
			notices = append(notices, model.Remark{Location: a.At, Text: name + " matches nothing; correct it or remove it."})
		}
	}
	return notices
}
