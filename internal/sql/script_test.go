package sql

import (
	"reflect"
	"testing"
)

func TestAScriptIsCutOnlyBetweenStatements(t *testing.T) {
	dialect := Spark()
	for text, want := range map[string][]Passage{
		"-- a; b\nSELECT ';';;\n\n/* ; */ SELECT\n2": {{"SELECT ';'", 2}, {"SELECT\n2", 4}},
		"SELECT 1;\nSELECT 'open;\nSELECT 3;":        {{"SELECT 1", 1}, {"SELECT 'open;\nSELECT 3;", 2}},
		"SELECT 1;\n/* open":                         {{"SELECT 1", 1}, {"/* open", 2}},
		" -- nothing\n":                              nil,
	} {
		if got := dialect.Script(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, want %+v", text, got, want)
		}
	}
}
