// Package custom reads any engine whose sparkaudit.yaml names its list of functions and its tests.
package custom

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"sparkaudit/internal/engine/datafusion/slttests"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/yamlfile"
	"sparkaudit/rules"
)

// The file in the engine's root that describes it, and the key under which it does.
const (
	ConfigName    = "sparkaudit.yaml"
	MaxConfigSize = 1 << 20
	Section       = "project"
)

// Project is an engine as its keepers describe it. Paths are from its root.
type Project struct {
	Name string `yaml:"name,required"`
	// Functions are lists of names or, with a Pattern, the files and directories to search.
	Functions []string `yaml:"functions,required"`
	// Pattern is a regular expression whose first group is a function's name.
	Pattern string `yaml:"pattern"`
	// Tests are sqllogictest and SQL files, or directories of them.
	Tests []string `yaml:"tests,required"`
	// Dialect is spark or datafusion.
	Dialect string   `yaml:"dialect"`
	Labels  []string `yaml:"labels"`
	// ANSI and TimeZone are what each test file starts with, and ANSISetting the key by which a test changes the mode.
	ANSI        *bool  `yaml:"ansi"`
	ANSISetting string `yaml:"ansi_setting"`
	TimeZone    string `yaml:"time_zone"`

	pattern *regexp.Regexp
}

// Validate implements yamlfile.Validator.
func (p *Project) Validate() (err error) {
	if p.Dialect = strings.ToLower(p.Dialect); p.Dialect != "" && p.Dialect != "spark" && p.Dialect != "datafusion" {
		return fmt.Errorf("dialect %q is neither spark nor datafusion", p.Dialect)
	}
	if len(p.Functions) == 0 || len(p.Tests) == 0 {
		return errors.New("functions and tests must each name a path")
	}
	for _, paths := range [][]string{p.Functions, p.Tests} {
		for i, written := range paths {
			paths[i] = path.Clean(strings.ReplaceAll(written, `\`, "/"))
			if written == "" || !fs.ValidPath(paths[i]) || strings.Contains(written, ":") {
				return fmt.Errorf("%q is not a path within the engine's tree", written)
			}
		}
	}
	if p.Pattern == "" {
		return nil
	}
	if p.pattern, err = regexp.Compile("(?m)" + p.Pattern); err == nil && p.pattern.NumSubexp() == 0 {
		err = errors.New("put parentheses around the part that is the function's name")
	}
	if err != nil {
		return fmt.Errorf("pattern: %w", err)
	}
	return nil
}

var sectionStart = rules.Pattern(`(?im)(^|[{,]\s*)\s*["']?` + Section + `["']?\s*:`)

// describesEngine is true of a damaged file too, so that the damage is reported.
func describesEngine(tree source.Tree) bool {
	project, err := readProject(tree)
	if err != nil {
		text, _ := tree.Read(ConfigName)
		return sectionStart().MatchString(text)
	}
	return project != nil
}

// readProject returns nil if the file has no such section.
func readProject(tree source.Tree) (*Project, error) {
	text, err := tree.Read(ConfigName)
	if err != nil {
		return nil, err
	}
	file, err := yamlfile.Parse(ConfigName, text, MaxConfigSize)
	if err != nil {
		return nil, err
	}
	key, value := yamlfile.Entry(file.Root(), Section)
	if key == nil {
		return nil, nil
	}
	project := new(Project)
	return project, file.Decode(value, project, Section, key.Line)
}

// runner leaves the mode unestablished unless the project states it, or has DataFusion's.
func (p *Project) runner() slttests.Runner {
	runner := slttests.DataFusion()
	if p.Dialect != "datafusion" {
		runner = slttests.Runner{Dialect: sql.Spark(), ModeSetting: model.ANSISetting, TimeZone: runner.TimeZone, Foreign: true}
	}
	if p.ANSI != nil {
		runner.ANSI = model.FlagOf(*p.ANSI)
	}
	runner.Labels = slices.Concat(runner.Labels, p.Labels, []string{p.Name, strings.ToLower(p.Name)})
	runner.ModeSetting, runner.TimeZone = cmp.Or(p.ANSISetting, runner.ModeSetting), cmp.Or(p.TimeZone, runner.TimeZone)
	return runner
}
