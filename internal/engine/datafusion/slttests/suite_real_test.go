//go:build real

package slttests

import (
	"path"
	"regexp"
	"testing"

	"sparkaudit/internal/realinput"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/source"
)

func TestRealEveryTestFileIsRead(t *testing.T) {
	header := regexp.MustCompile(`(?m)^(query|statement)( |$)`)
	for _, version := range []string{"50.0.0", "51.0.0", "52.0.0", "53.0.0", "54.0.0", "55.0.0"} {
		tree, err := source.OpenDir(realinput.DataFusion(t, version))
		if err != nil {
			t.Fatal(err)
		}
		defer tree.Close()
		suite := Read(tree)
		if len(suite.Problems) > 0 {
			t.Fatalf("%s: problems %v", version, suite.Problems)
		}
		files, err := source.ListSuffix(tree, path.Dir(suite.Dir), ".slt")
		if err != nil {
			t.Fatal(err)
		}
		written := 0
		for _, file := range source.Within(files, suite.Dir) {
			text, _ := tree.Read(file)
			written += len(header.FindAllString(text, -1))
		}
		if suite.Records != written || len(suite.Unread)*100 > written {
			t.Errorf("%s: %d records of %d, %d unread", version, suite.Records, written, len(suite.Unread))
		}
		all := 0
		for _, file := range files {
			records, err := (&slt.Loader{Tree: tree}).Load(file)
			if err != nil {
				t.Error(err)
			}
			for _, r := range records {
				switch r.Kind {
				case slt.Malformed:
					t.Errorf("%s: %s: %s", version, r.Location, r.Reason)
				case slt.Query, slt.Statement:
					all++
				}
			}
		}
		t.Logf("%s: %d records in %d files; Spark's are %d, %d unread", version, all, len(files), suite.Records, len(suite.Unread))
	}
}
