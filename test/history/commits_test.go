//go:build history

package history

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"testing"
)

// targetPercent is the share of fixes that an audit must see.
const targetPercent = 60

// auditedPaths are the parts of DataFusion's tree that an audit reads.
var auditedPaths = []string{
	"datafusion/spark", "datafusion/sqllogictest/test_files/spark", "datafusion/sql/src/expr",
	"datafusion/functions/src", "datafusion/functions-nested/src", "datafusion/functions-aggregate/src",
	"datafusion/functions-window/src", "datafusion/functions-table/src",
}

func TestFixesAtTheirCommits(t *testing.T) {
	repo := os.Getenv("REAL_DATAFUSION_GIT")
	if repo == "" {
		t.Fatal("REAL_DATAFUSION_GIT must name a git repository with DataFusion's history")
	}
	a := auditor{t, t.TempDir()}
	byCommit := map[string][]fix{}
	var commits []string
	for _, one := range readFixes(t) {
		if byCommit[one.commit] = append(byCommit[one.commit], one); one.commit != "" && !slices.Contains(commits, one.commit) {
			commits = append(commits, one.commit)
		}
	}
	var total score
	for _, commit := range commits {
		before, after := extract(t, repo, commit+"^"), extract(t, repo, commit)
		total.add(byCommit[commit], a.findings(before, byCommit[commit]), a.findings(after, byCommit[commit]))
		for _, tree := range []string{before, after} {
			if err := os.RemoveAll(tree); err != nil {
				t.Fatal(err)
			}
		}
	}
	total.addReleases(a, byCommit[""])
	if seen := total.report(t); 100*seen < targetPercent*len(total.fixes) {
		t.Errorf("under %d%% of the fixes were seen", targetPercent)
	}
}

func extract(t *testing.T, repo, revision string) string {
	t.Helper()
	var complaint bytes.Buffer
	git := exec.CommandContext(t.Context(), "git", slices.Concat([]string{"-C", repo, "archive", revision}, auditedPaths)...)
	git.Stderr = &complaint
	archive, err := git.Output()
	if err != nil {
		t.Fatalf("git archive %s: %v: %s", revision, err, &complaint)
	}
	dir := t.TempDir()
	tar := exec.CommandContext(t.Context(), "tar", "-x", "-C", dir)
	tar.Stdin = bytes.NewReader(archive)
	if output, err := tar.CombinedOutput(); err != nil {
		t.Fatalf("unpacking %s: %v: %s", revision, err, output)
	}
	return dir
}
