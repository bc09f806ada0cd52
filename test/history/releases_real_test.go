//go:build real

package history

import (
	"slices"
	"testing"
)

// seenBetweenReleases is the number that was last measured. Raise it when a rule sees more.
const seenBetweenReleases = 48

func TestRealFixesBetweenReleases(t *testing.T) {
	var total score
	total.addReleases(auditor{t, t.TempDir()}, slices.DeleteFunc(readFixes(t), func(one fix) bool { return one.lastBad == "" }))
	if seen := total.report(t); seen < seenBetweenReleases {
		t.Errorf("%d fixes were seen, and %d used to be", seen, seenBetweenReleases)
	}
}
