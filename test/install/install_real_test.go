//go:build real

package install

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"sparkaudit/internal/realinput"
)

// It installs what is committed.
func TestRealInstallsAuditDataFusion(t *testing.T) {
	dir := t.TempDir()
	shell := func(script string) string {
		command := exec.Command("bash", "-euc", script)
		command.Env = append(os.Environ(), "DIR="+dir, "ENGINE="+realinput.DataFusion(t, "55.0.0"), "SPARKAUDIT_CACHE_DIR="+dir+"/cache")
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, out)
		}
		return string(out)
	}
	shell(`git clone --quiet --depth 1 "file://$(git rev-parse --show-toplevel)" "$DIR/clone"
		make -C "$DIR/clone" install dist PREFIX="$DIR/prefix"
		mv "$DIR/clone/dist" "$DIR" && rm -rf "$DIR/clone" && cd "$DIR/dist"
		shasum -a 256 -c SHA256SUMS && tar -xzf ./*.tar.gz --strip-components 1
		grep -q 'go-git/go-git' NOTICE && bash -n completions/sparkaudit.bash`)
	for _, binary := range []string{"prefix/bin/sparkaudit", "dist/sparkaudit"} {
		if out := shell(`cd "$DIR" && ` + binary + ` audit next_day --offline --impl "$ENGINE"`); !strings.Contains(out, "ansi-ignored") {
			t.Errorf("%s:\n%s", binary, out)
		}
	}
	if info, err := os.Stat(dir + "/dist/sparkaudit"); err != nil || info.Size() > 60e6 {
		t.Errorf("the binary is too large: %v, %v", info, err)
	}
}
