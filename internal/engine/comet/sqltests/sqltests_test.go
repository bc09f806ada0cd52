package sqltests

import (
	"testing"

	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/model"
)

const inBothModes = "-- ConfigMatrix: spark.sql.ansi.enabled=true,false\n-- MinSparkVersion: 4.0\n\nquery\nSELECT f(1)\n\nquery ignore(later)\nSELECT f(2)\n"

func TestAFileRunsInEachConfigurationOfItsReleases(t *testing.T) {
	var current, older suite.File
	if Format("4.1.3")(&current, inBothModes) != nil || Format("3.5.8")(&older, inBothModes) != nil {
		t.Fatal("the file is not read")
	}
	if got := current.Cases(); len(got) != 2 || got[0].ANSI != model.Yes || got[1].ANSI != model.No || len(older.Cases()) != 0 {
		t.Errorf("4.1 runs %v, and 3.5 %v", got, older.Cases())
	}
}

func FuzzFormat(f *testing.F) {
	f.Add(inBothModes)
	f.Fuzz(func(t *testing.T, text string) {
		var file, padded suite.File
		if Format("4.2.0")(&file, text) == nil && (Format("4.2.0")(&padded, "\n"+text+"\n\n") != nil || len(padded.Cases()) != len(file.Cases())) {
			t.Errorf("empty lines make %d calls of %d", len(padded.Cases()), len(file.Cases()))
		}
	})
}
