package model

import "testing"

func TestHashMessage(t *testing.T) {
	want := HashMessage("The lid <lid> does not fit <jar>.")
	for template, same := range map[string]bool{
		"The lid {} does not fit {jar:?}.":        true,
		"The lid $lid does  not\n fit ${jar.id}.": true,
		" The lid %s does not fit %d. ":           true,
		"The lid {} does not fit {}":              false,
		"the lid {} does not fit {}.":             false,
		"The lid does not fit {}.":                false,
	} {
		if got := HashMessage(template) == want; got != same {
			t.Errorf("%q: same = %v", template, got)
		}
	}
}
