package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestDecodeGivesOneTextHoweverAFileWasSaved(t *testing.T) {
	for name, data := range map[string]string{
		"clean":  "é\nb\n",
		"CRLF":   "é\r\nb\r\n",
		"BOM":    "\xef\xbb\xbfé\nb\n",
		"UTF-16": "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\n\x00",
	} {
		if text, err := Decode([]byte(data)); err != nil || text != "é\nb\n" {
			t.Errorf("%s: %q, %v", name, text, err)
		}
	}
}

func TestWithinDoesNotTakeSiblingsThatShareAPrefix(t *testing.T) {
	paths := []string{"a-b/x", "a.rs", "a/x", "a/y/z", "ab/x"}
	if got := Within(paths, "a"); !slices.Equal(got, []string{"a/x", "a/y/z"}) {
		t.Errorf("got %v", got)
	}
}

func TestFindFile(t *testing.T) {
	hint := Hint{Step: "registry", Paths: []string{"old/R.scala"}, Suffix: ".scala", Marker: "object R"}
	for name, test := range map[string]struct {
		tree          Memory
		path, problem string
	}{
		"in place":       {Memory{"old/R.scala": "object R"}, "old/R.scala", ""},
		"moved":          {Memory{"a/Q.scala": "object R", "new/R.scala": "object R"}, "new/R.scala", "found by content at new/R.scala"},
		"content moved":  {Memory{"old/R.scala": "", "new/S.scala": "object R"}, "new/S.scala", "found by content"},
		"lost":           {Memory{"new/R.scala": "object Q"}, "", "not at old/R.scala"},
		"another suffix": {Memory{"notes.md": "object R"}, "", "not at old/R.scala"},
	} {
		path, problem := FindFile(test.tree, hint)
		if path != test.path || (problem == nil) != (test.problem == "") {
			t.Errorf("%s: path %q, problem %v", name, path, problem)
		} else if problem != nil && (!strings.Contains(problem.Message, test.problem) || problem.Lost() != (path == "")) {
			t.Errorf("%s: problem %+v", name, problem)
		}
	}
}

func TestFindDir(t *testing.T) {
	hint := Hint{Step: "tests", Paths: []string{"t"}, Suffix: ".out", Marker: "query", Except: []string{"plans"}}
	moved := Memory{"t/README": "", "plans/a.out": "query", "u/v/a.out": "query", "u/v/w/b.out": "query", "u/v/c.out": ""}
	dir, files, problem := FindDir(moved, hint)
	if dir != "u/v" || len(files) != 3 || problem == nil || problem.MovedTo != "u/v" {
		t.Errorf("moved: %q, %v, %+v", dir, files, problem)
	}
	if _, files, problem := FindDir(Memory{"t/README": "", "plans/a.out": "query"}, hint); files != nil || problem == nil || !problem.Lost() {
		t.Errorf("a directory with no test files must be lost: %v, %+v", files, problem)
	}
}

func TestDirStaysInsideItsRoot(t *testing.T) {
	outside, root := t.TempDir(), t.TempDir()
	for _, err := range []error{
		os.WriteFile(filepath.Join(outside, "secret"), []byte("x"), 0o600),
		os.Symlink(filepath.Join(outside, "secret"), filepath.Join(root, "link.rs")),
		os.MkdirAll(filepath.Join(root, "target"), 0o700),
		os.WriteFile(filepath.Join(root, "target", "built.rs"), nil, 0o600),
		os.Symlink("../link.rs", filepath.Join(root, "target", "out.rs")),
		os.Symlink("../target/built.rs", filepath.Join(root, "target", "up.rs")),
		os.WriteFile(filepath.Join(root, "huge.rs"), nil, 0o600),
		os.Truncate(filepath.Join(root, "huge.rs"), MaxFileSize+1),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	tree, err := OpenDir(root)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	if files, err := tree.List("."); err != nil || !slices.Equal(files, []string{"huge.rs", "link.rs"}) {
		t.Errorf("files %v, %v", files, err)
	}
	if files, err := tree.List("huge.rs/absent"); err != nil || files != nil {
		t.Errorf("an absent path has files %v, %v", files, err)
	}
	if text, err := tree.Read("link.rs"); err == nil {
		t.Errorf("read %q from outside the root", text)
	}
	if text, err := tree.Read("target/out.rs"); err == nil {
		t.Errorf("read %q from outside the root", text)
	}
	if _, err := tree.Read("target/up.rs"); err != nil {
		t.Errorf("a link that leaves only its folder: %v", err)
	}
	if _, err := tree.Read("huge.rs"); err == nil || !strings.Contains(err.Error(), "over the limit") {
		t.Errorf("a huge file gave %v", err)
	}
}
