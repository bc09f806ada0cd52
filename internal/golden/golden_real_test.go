//go:build real

package golden

import (
	"flag"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sparkaudit/internal/model"
	"sparkaudit/internal/realinput"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
)

var (
	liveReleases = flag.String("live", "3.5.8,4.2.0", "the releases to run queries on")
	scale        = flag.Int("scale", 1, "a multiple of the usual sample sizes")
)

func defaultMode(release string) model.Flag { return model.FlagOf(!strings.HasPrefix(release, "3.")) }

func readRelease(t *testing.T, release string) (source.Tree, *Results) {
	t.Helper()
	tree := realinput.SparkTree(t, release)
	results := Read(tree, defaultMode(release))
	if len(results.Problems) > 0 {
		t.Fatalf("problems %v", results.Problems)
	}
	return tree, results
}

func mustRead(t *testing.T, tree source.Tree, file string) string {
	t.Helper()
	text, err := tree.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func sampled[T any](all []T, size int) []T {
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(len(all), size**scale)]
}

func TestRealEveryRecordIsParsedOrCounted(t *testing.T) {
	for _, release := range realinput.Releases {
		tree, results := readRelease(t, release)
		_, files, _ := source.FindDir(tree, suite().Results)
		lines := map[string][]string{}
		written := 0
		for _, file := range files {
			text := mustRead(t, tree, file)
			written += strings.Count(text, "\n-- !query output\n")
			lines[file] = strings.Split(text, "\n")
		}
		refused := 0
		for _, unread := range results.Unread {
			if unread.Reason == refusedByParser {
				refused++
			}
		}
		missed := len(results.Unread) - refused
		if results.Records != written || missed*100 > 3*written {
			t.Errorf("%s: %d records of %d, %d of them not understood", release, results.Records, written, missed)
		}
		for _, c := range results.Cases {
			if c.ANSI == model.Unestablished || c.Settings[model.TimeZoneSetting] == "" || lines[c.Origin.File][c.Origin.Line-2] != "-- !query" {
				t.Fatalf("%s: a case has no mode or no zone, or is not at a query: %+v", release, c)
			}
		}
		t.Logf("%s: %d records, %d parsed, %d refused by Spark's parser, %d not understood; %d cases",
			release, written, written-len(results.Unread), refused, missed, len(results.Cases))
	}
}

// modeCandidate is a record that needs no table, with the mode that the reader gave it.
type modeCandidate struct {
	record
	model.Case
}

var (
	readsTable    = regexp.MustCompile(`(?i)\b(from|join)\s+[a-z_]\w*\b`)
	setsMode      = regexp.MustCompile(`(?i)^(re)?set spark.sql.ansi.enabled`)
	modeDirective = regexp.MustCompile(`(?m)^--SET .*ansi\.enabled`)
)

// modeCandidates groups records by each way in which their mode came about.
func modeCandidates(t *testing.T, tree source.Tree, results *Results) map[string][]modeCandidate {
	byOrigin := map[model.Location]model.Case{}
	for _, c := range results.Cases {
		byOrigin[c.Origin.Location] = c
	}
	dir, files, _ := source.FindDir(tree, suite().Results)
	candidates := map[string][]modeCandidate{}
	for _, file := range files {
		name := strings.TrimSuffix(strings.TrimPrefix(file, dir+"/"), ".out")
		input := mustRead(t, tree, path.Join(suite().Inputs.Paths[0], name))
		ways := []string{"the top directory"}
		if at := slices.IndexFunc(suite().Groups, func(g group) bool { return strings.HasPrefix(name, g.Prefix) }); at >= 0 {
			ways[0] = suite().Groups[at].Prefix + "/"
		}
		if modeDirective.MatchString(input) {
			ways[0] = "--SET"
		}
		for _, directive := range []string{"--IMPORT", "--CONFIG_DIM"} {
			if strings.Contains(input, directive) {
				ways = append(ways, directive)
			}
		}
		for _, r := range splitRecords(mustRead(t, tree, file)) {
			if setsMode.MatchString(r.query) {
				ways = []string{"a statement"}
			}
			c, found := byOrigin[model.Location{File: file, Line: r.line}]
			query := strings.ToLower(r.query)
			// Those that the mode decides nearly always give NULL in one mode and fail in the other.
			telling := c.ANSI == model.Yes && strings.Contains(r.output, "ansi") || c.ANSI == model.No && strings.Contains(r.output, "NULL")
			if found && (telling || ways[0] == "a statement" || c.Outcome.Error && !c.Outcome.Rejected) && strings.HasPrefix(query, "select") &&
				!readsTable.MatchString(strings.ReplaceAll(query, "from values", "")) {
				for _, way := range ways {
					candidates[way] = append(candidates[way], modeCandidate{r, c})
				}
			}
		}
	}
	return candidates
}

func (r record) matches(answer realinput.Answer) bool {
	if _, failure := r.failure(); failure.Error {
		return failure.ErrorClass == answer.Error
	}
	rows := slices.Sorted(slices.Values(answer.Rows))
	return answer.Error == "" && slices.Equal(columnTypes(r.schema), typesOf(answer)) &&
		strings.TrimSpace(strings.Join(rows, "\n")) == strings.TrimSpace(r.output)
}

func typesOf(answer realinput.Answer) []model.Type {
	var types []model.Type
	for _, name := range answer.Types {
		types = append(types, model.Type(name))
	}
	return types
}

func TestRealRecordsAgreeWithSpark(t *testing.T) {
	for release := range strings.SplitSeq(*liveReleases, ",") {
		t.Run(release, func(t *testing.T) {
			tree, results := readRelease(t, release)
			var questions []realinput.Question
			candidates := modeCandidates(t, tree, results)
			ways := slices.Sorted(maps.Keys(candidates))
			for _, way := range ways {
				candidates[way] = sampled(candidates[way], 20)
				for _, c := range candidates[way] {
					for _, ansi := range []bool{c.ANSI == model.Yes, c.ANSI != model.Yes} {
						questions = append(questions, realinput.Question{SQL: c.query, ANSI: ansi, Settings: c.Settings})
					}
				}
			}
			whole := sampled(slices.DeleteFunc(results.Cases, func(c model.Case) bool {
				_, printable := sql.Call(c)
				// A call without arguments may read the session, whose state is not replayed.
				return !c.Whole || len(c.Arguments) == 0 || !printable ||
					!c.Outcome.Error && (len(c.Outcome.Values) == 0 || !sql.Known(model.Value{Items: c.Outcome.Values}))
			}), 250)
			for _, c := range whole {
				query, _ := sql.Call(c)
				questions = append(questions, realinput.Question{SQL: query, ANSI: c.ANSI == model.Yes, Settings: c.Settings})
			}
			answers := realinput.AskSpark(t, release, questions)
			confirmed := 0
			for _, way := range ways {
				confirmed += checkModes(t, way, candidates[way], answers)
				answers = answers[2*len(candidates[way]):]
			}
			if confirmed < 40 {
				t.Errorf("only %d records of the sample depend on the mode", confirmed)
			}
			checkPrinted(t, whole, answers)
		})
	}
}

// checkModes counts the records that Spark reproduces in the reader's mode and not in the other.
func checkModes(t *testing.T, way string, candidates []modeCandidate, answers []realinput.Answer) (confirmed int) {
	for i, c := range candidates {
		switch own, other := c.matches(answers[2*i]), c.matches(answers[2*i+1]); {
		case other && !own:
			t.Errorf("%s has the wrong mode: ANSI %s", c.Origin.Location, c.ANSI)
		case own && !other:
			confirmed++
		}
	}
	t.Logf("mode set by %s: %d run in both modes, %d depend on the mode and have the right one", way, len(candidates), confirmed)
	return confirmed
}

// The last digits of an aggregate depend on how its rows were partitioned, and the suite trims its output.
var trimmed = cmpopts.AcyclicTransformer("trim", func(v model.Value) model.Value {
	if f, err := strconv.ParseFloat(v.Text, 64); err == nil && (v.Type == "double" || v.Type == "") {
		v.Text = strconv.FormatFloat(f, 'g', 12, 64)
	}
	for v.Type == "binary" && strings.HasSuffix(v.Text, "20") {
		v.Text = strings.TrimSuffix(v.Text, "20")
	}
	v.Text = strings.TrimSpace(v.Text)
	return v
})

func checkPrinted(t *testing.T, cases []model.Case, answers []realinput.Answer) {
	same := 0
	for i, c := range cases {
		got := model.Outcome{Error: true, ErrorClass: answers[i].Error, Rejected: c.Outcome.Rejected}
		if answers[i].Error == "" {
			got = (&run{settings: c.Settings}).columns(typesOf(answers[i]), strings.TrimRight(strings.Join(answers[i].Rows, "\n"), "\n"))[0]
		}
		if diff := cmp.Diff(c.Outcome, got, trimmed); diff == "" {
			same++
		} else {
			query, _ := sql.Call(c)
			t.Errorf("%s: %s (-recorded +Spark)\n%s", c.Origin.Location, query, diff)
		}
	}
	t.Logf("%d of %d printed cases give the recorded outcome", same, len(cases))
}
