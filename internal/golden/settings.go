package golden

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
)

// group is a set of files that the suite prepares in the same way.
type group struct {
	Prefix         string            `yaml:"prefix"`
	ANSI           *bool             `yaml:"ansi"`
	OthersOpposite bool              `yaml:"others_opposite"`
	Settings       map[string]string `yaml:"settings"`
}

// layout is where a release keeps its golden files, and the modes that follow from that.
type layout struct {
	tree source.Tree
	// inputs is empty if that directory is lost.
	results, inputs        string
	ansiDefault, ungrouped model.Flag
}

// inputName is the path of a result's input within their directory.
func (l layout) inputName(result string) string {
	return strings.TrimSuffix(strings.TrimPrefix(result, l.results+"/"), ".out")
}

// findInputs widens what a search by content finds, which may be one subdirectory,
// to the directory that holds the inputs of the most results.
func (l layout) findInputs(results []string) (string, *model.Problem) {
	found, _, problem := source.FindDir(l.tree, suite().Inputs)
	if problem == nil || problem.Lost() {
		return found, problem
	}
	best, most := found, 0
	for dir := found; dir != "."; dir = path.Dir(dir) {
		count := 0
		for _, result := range results {
			if files, _ := l.tree.List(path.Join(dir, l.inputName(result))); len(files) > 0 {
				count++
			}
		}
		if count > most {
			best, most = dir, count
		}
	}
	problem.MovedTo, problem.Message = best, strings.TrimSuffix(problem.Message, found)+best
	return best, problem
}

// ungroupedMode goes by the directories, since the suite sets this mode itself
// and did not change it in the same commit as the default.
func (l layout) ungroupedMode(files []string) model.Flag {
	var modes []model.Flag
	for _, g := range suite().Groups {
		if g.OthersOpposite && len(source.Within(files, path.Join(l.results, g.Prefix))) > 0 {
			modes = append(modes, model.FlagOf(!*g.ANSI))
		}
	}
	if len(modes) == 1 {
		return modes[0]
	}
	return l.ansiDefault
}

// start prepares a session as the suite does for a file.
func (l layout) start(file string) (*run, *model.Problem) {
	name := l.inputName(file)
	r := newRun(l.ansiDefault, suite().SuiteFunctions)
	groups := suite().Groups
	if at := slices.IndexFunc(groups, func(g group) bool { return strings.HasPrefix(name, g.Prefix) }); at < 0 {
		r.ansi = l.ungrouped
	} else {
		if groups[at].ANSI != nil {
			r.ansi = model.FlagOf(*groups[at].ANSI)
		}
		for key, value := range groups[at].Settings {
			r.set(key, value)
		}
	}
	if l.inputs == "" {
		r.ansi = model.Unestablished
		return r, nil
	}
	input := path.Join(l.inputs, name)
	text, err := l.tree.Read(input)
	if err != nil {
		r.ansi = model.Unestablished
		return r, &model.Problem{
			Step: suite().Inputs.Step, Path: input,
			Message: fmt.Sprintf("cannot be read, so the mode of %s is unestablished: %v", file, err),
		}
	}
	r.applyDirectives(text)
	return r, nil
}

// applyDirectives follows an input's --SET and --CONFIG_DIM lines. --IMPORT
// brings in statements only, and those are in the results.
func (r *run) applyDirectives(input string) {
	dimensions := map[string][]string{}
	for line := range strings.Lines(input) {
		if !strings.HasPrefix(line, "--") {
			continue
		}
		directive, assignments, _ := strings.Cut(line, " ")
		for assignment := range strings.SplitSeq(assignments, ",") {
			key, value, _ := strings.Cut(assignment, "=")
			key, value = strings.TrimSpace(key), strings.TrimSpace(value)
			if directive == "--SET" {
				r.set(key, value)
			} else if strings.HasPrefix(directive, "--CONFIG_DIM") {
				dimensions[key] = append(dimensions[key], value)
			}
		}
	}
	// A setting that takes several values cannot matter: the results hold for each.
	for key, values := range dimensions {
		if len(slices.Compact(values)) == 1 {
			r.set(key, values[0])
		}
	}
}

// run is the state of the session that runs one file, or one function's examples.
type run struct {
	session           *sql.Session
	ansi, ansiDefault model.Flag
	settings          map[string]string
	// recorded is what cases share. It lacks the settings that only say how to read
	// quotation marks, as a case's values are already read.
	recorded map[string]string
}

// maxSettings keeps the copies of a file's settings from growing without bound.
const maxSettings = 200

func newRun(ansiDefault model.Flag, userFunctions []string) *run {
	r := &run{session: sql.NewSession(sql.Spark(), userFunctions...), ansiDefault: ansiDefault}
	r.reset("")
	return r
}

func (r *run) template(origin model.Origin) model.Case {
	return model.Case{ANSI: r.ansi, Settings: r.recorded, Origin: origin}
}

func (r *run) assign(a *sql.Assignment) {
	switch {
	case a == nil:
	case a.Reset:
		r.reset(a.Key)
	case a.TimeZone:
		r.set(model.TimeZoneSetting, a.Value)
	default:
		r.set(a.Key, a.Value)
	}
}

func (r *run) set(key, value string) {
	if key == suite().ModeSetting {
		r.ansi = map[string]model.Flag{"true": model.Yes, "false": model.No}[strings.ToLower(value)]
	} else if len(r.settings) < maxSettings || r.settings[key] != "" {
		r.settings[key] = value
	}
	r.followSettings()
}

// reset restores one setting, or all if the key is empty, to the release's default and not the file's.
func (r *run) reset(key string) {
	if key == "" || key == suite().ModeSetting {
		r.ansi = r.ansiDefault
	}
	kept := map[string]string{model.TimeZoneSetting: suite().TimeZone}
	for other, value := range r.settings {
		if key != "" && other != key {
			kept[other] = value
		}
	}
	r.settings = kept
	r.followSettings()
}

func (r *run) followSettings() {
	holds := func(condition map[string]string) bool {
		for key, value := range condition {
			if !strings.EqualFold(r.settings[key], value) {
				return false
			}
		}
		return true
	}
	r.recorded = maps.Clone(r.settings)
	maps.DeleteFunc(r.recorded, func(key, _ string) bool { return suite().RawStrings[key]+suite().QuotedIdentifiers[key] != "" })
	d := &r.session.Dialect
	d.LocalTimestamps = holds(suite().LocalTimestamps)
	d.CalendarIntervals = holds(suite().CalendarIntervals)
	d.BackslashEscapes = !holds(suite().RawStrings)
	d.DoubleQuotedStrings = !holds(suite().QuotedIdentifiers) || r.ansi != model.Yes
}
