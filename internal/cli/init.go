package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"gopkg.in/yaml.v3"

	"sparkaudit/docs/examples"
	"sparkaudit/internal/engine/custom"
	"sparkaudit/rules"
)

const (
	workflowPath      = ".github/workflows/sparkaudit.yml"
	actionPlaceholder = "OWNER/sparkaudit@VERSION"
)

var actionForm = rules.Pattern(`^[\w./-]+@[\w./-]+$`)

// initFlags describe an engine that is not a known one, in the keys of its configuration.
type initFlags struct {
	Name      string   `yaml:"name"`
	Functions []string `yaml:"functions,flow"`
	Pattern   string   `yaml:"pattern,omitempty"`
	Tests     []string `yaml:"tests,flow"`
	action    string
}

func (a *app) initCommand() *cobra.Command {
	var flags initFlags
	command := &cobra.Command{
		Use:   "init",
		Short: "Write the configuration, a baseline and a CI workflow for an engine",
		Long: `Set an engine up for the gate: write ` + configName + `, the baseline and a GitHub
workflow. A file that is there already is left as it is.

A known engine or Python package is detected. For any other, name its list of
functions and its tests.`,
		Example: `  sparkaudit init
  sparkaudit init --functions functions.txt --tests tests/slt --action my-org/sparkaudit@v1`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.init(command.Context(), flags) },
	}
	set := command.Flags()
	set.StringVar(&flags.Name, "name", "", "the engine's `NAME` (default: its directory's)")
	set.StringArrayVar(&flags.Functions, "functions", nil, "a `PATH` that lists its functions, one to a line, or that --pattern searches")
	set.StringVar(&flags.Pattern, "pattern", "", "a `REGEXP` whose first group is a function's name")
	set.StringArrayVar(&flags.Tests, "tests", nil, "a `PATH` with its sqllogictest or SQL files")
	set.StringVar(&flags.action, "action", actionPlaceholder, "where the workflow gets sparkaudit, as `OWNER/REPOSITORY@REF`")
	command.MarkFlagsRequiredTogether("functions", "tests")
	return command
}

func (a *app) init(ctx context.Context, flags initFlags) error {
	if _, err := a.prepare(commonFormats); err != nil {
		return err
	}
	root, err := realPath(cmp.Or(a.settings.impl, "."))
	if err != nil {
		return err
	}
	if !actionForm().MatchString(flags.action) {
		return errors.New("--action has the form OWNER/REPOSITORY@REF")
	}
	a.settings.impl = root
	config, err := a.initialConfig(flags)
	if err != nil {
		return err
	}
	if err := a.create(root, configName, config); err != nil {
		return err
	}
	run := gateRun{app: a}
	if err := run.start(); err != nil {
		return err
	}
	if run.file.exists {
		fmt.Fprintf(a.stdout, "kept %s\n", run.file.shown)
	} else {
		out := a.stdout
		a.stdout, a.settings.output = io.Discard, ""
		err := run.update(ctx)
		if a.stdout = out; err != nil {
			return err
		}
		fmt.Fprintf(a.stdout, "wrote %s\n", run.file.shown)
	}
	return a.createWorkflow(root, flags.action)
}

// initialConfig refuses a directory that is no engine before anything is written.
func (a *app) initialConfig(flags initFlags) (string, error) {
	_, baseline := a.settings.chosenReleases()
	config := "# Settings of sparkaudit. The keys are its flags' names.\nbaseline-version: " + strconv.Quote(baseline) + "\n"
	if len(flags.Functions) == 0 {
		_, err := a.findEngine("--impl", a.settings.impl)
		if _, noPackage := a.findPythonPackage(a.settings.impl); err != nil && noPackage != nil {
			return "", fmt.Errorf("%w\nfor any other engine, pass --functions PATH and --tests PATH", err)
		}
		return config, nil
	}
	flags.Name = cmp.Or(flags.Name, filepath.Base(a.settings.impl))
	project := custom.Project{Functions: flags.Functions, Tests: flags.Tests, Pattern: flags.Pattern}
	if err := project.Validate(); err != nil {
		return "", err
	}
	for _, path := range slices.Concat(project.Functions, project.Tests) {
		if !exists(filepath.Join(a.settings.impl, path)) {
			return "", fmt.Errorf("%s is not in %s", path, a.settings.impl)
		}
	}
	section, err := yaml.Marshal(map[string]initFlags{custom.Section: flags})
	if err == nil && exists(filepath.Join(a.settings.impl, configName)) && len(a.settings.projects) == 0 {
		err = fmt.Errorf("%s is there already; add this to it, and run init again:\n%s", configName, section)
	}
	const hint = "    # Say whether the tests start in ANSI mode. Until then their results cannot be checked.\n    # ansi: false\n"
	return config + string(section) + hint, err
}

func (a *app) createWorkflow(root, action string) error {
	checkout, below := checkoutAround(root)
	_, workflow, _ := strings.Cut(examples.GateWorkflow, "\n")
	if workflow = strings.Replace(workflow, actionPlaceholder, action, 1); below != "" {
		const inputs = "          sarif-file:"
		workflow = strings.Replace(workflow, inputs, "          impl: "+strconv.Quote(strings.ReplaceAll(below, "${{", "${{ '${{' }}"))+"\n"+inputs, 1)
	}
	fresh := !exists(filepath.Join(cmp.Or(checkout, root), workflowPath))
	err := a.create(cmp.Or(checkout, root), workflowPath, workflow)
	if err == nil && fresh && action == actionPlaceholder {
		a.tell("note", "in "+workflowPath+", replace "+actionPlaceholder+" with where you get sparkaudit")
	}
	return err
}

// create never replaces a file.
func (a *app) create(root, name, content string) error {
	if exists(filepath.Join(root, name)) {
		fmt.Fprintf(a.stdout, "kept %s\n", name)
		return nil
	}
	if err := writeWithin(root, name, content); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "wrote %s\n", name)
	return nil
}
