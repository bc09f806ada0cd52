package cli

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// bench is an invented Spark and engine, with the answer that a clean run gives.
type bench struct {
	t         *testing.T
	dir, want string
	random    *rand.Rand
	// took is the time of a run with an empty cache.
	took time.Duration
}

func newBench(t *testing.T) *bench {
	b := &bench{t: t, dir: t.TempDir(), random: rand.New(rand.NewPCG(1, 2))}
	if err := errors.Join(extract("datafusion", b.dir+"/engine"), extract("spark", b.dir+"/spark"), tagRelease(b.dir+"/spark", "v4.2.0")); err != nil {
		t.Fatal(err)
	}
	start := time.Now()
	out, err := b.audit().Output()
	if b.want, b.took = string(out), time.Since(start); err != nil || !strings.Contains(b.want, "ansi-ignored") {
		t.Fatalf("%v: %s", err, out)
	}
	return b
}

// audit runs under a shell's limits, if any are given.
func (b *bench) audit(limits ...string) *exec.Cmd {
	script := strings.Join(append(limits, `exec sparkaudit audit nudge --impl engine --spark-repo spark --spark 4.2.0 --cache-dir cache --offline --format json`), "; ")
	command := exec.Command("sh", "-c", script)
	command.Dir = b.dir
	return command
}

func (b *bench) empty() {
	if err := os.RemoveAll(b.dir + "/cache"); err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) answersRightly(after string) {
	var messages strings.Builder
	command := b.audit()
	command.Stderr = &messages
	if out, err := command.Output(); err != nil || string(out) != b.want {
		b.t.Errorf("after %s: %v, another answer: %t\n%s", after, err, string(out) != b.want, &messages)
	}
}

func TestARunHealsAfterAKill(t *testing.T) {
	b := newBench(t)
	for range 12 {
		b.empty()
		command, delay := b.audit(), time.Duration(b.random.Float64()*float64(b.took))
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(delay)
		_ = command.Process.Kill()
		_ = command.Wait()
		b.answersRightly("a kill at " + delay.String())
	}
}

func TestADamagedCacheFileHeals(t *testing.T) {
	b := newBench(t)
	var files []string
	_ = filepath.WalkDir(b.dir+"/cache", func(path string, entry fs.DirEntry, _ error) error {
		if entry.Type().IsRegular() {
			files = append(files, path)
		}
		return nil
	})
	if len(files) < 5 {
		t.Fatalf("the cache holds only %v", files)
	}
	for _, path := range files {
		for _, truncate := range []bool{true, false} {
			data, _ := os.ReadFile(path)
			if len(data) == 0 {
				continue
			}
			if at := b.random.IntN(len(data)); truncate {
				data = data[:at]
			} else {
				data[at] ^= 1
			}
			if err := errors.Join(os.Remove(path), os.WriteFile(path, data, 0o600)); err != nil {
				t.Fatal(err)
			}
			if out, err := b.audit().CombinedOutput(); err != nil || !strings.HasSuffix(string(out), b.want) && !strings.Contains(string(out), "is damaged") {
				t.Errorf("damage to %s gives neither the answer nor a warning: %v", path, err)
			}
			b.answersRightly("damage to " + strings.TrimPrefix(path, b.dir))
		}
	}
}

func TestEightRunsShareOneCache(t *testing.T) {
	b := newBench(t)
	b.empty()
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() { b.answersRightly("seven others started") })
	}
	runs.Wait()
}

// A limit on the size of files fails writes as a full disk does.
func TestAFullDiskGivesTheAnswerOrAnError(t *testing.T) {
	b := newBench(t)
	for _, blocks := range []string{"0", "1", "4", "16"} {
		b.empty()
		out, err := b.audit("trap '' XFSZ", "ulimit -f "+blocks).Output()
		exit, failed := errors.AsType[*exec.ExitError](err)
		if failed && (exit.ExitCode() != 3 || !strings.Contains(string(exit.Stderr), "too large")) || !failed && string(out) != b.want {
			t.Errorf("with %s blocks: %v\n%s", blocks, err, exit.Stderr)
		}
		b.answersRightly("a full disk")
	}
}

func TestAnEditOfTheSameSizeAndTimeIsSeen(t *testing.T) {
	b := newBench(t)
	path := b.dir + "/engine/datafusion/spark/src/function/toys/nudge.rs"
	info, _ := os.Stat(path)
	text, _ := os.ReadFile(path)
	edited := strings.Replace(string(text), `"nudge"`, `"budge"`, 1)
	if err := errors.Join(os.WriteFile(path, []byte(edited), 0o600), os.Chtimes(path, info.ModTime(), info.ModTime())); err != nil {
		t.Fatal(err)
	}
	if out, _ := b.audit().Output(); !strings.Contains(string(out), `"status": "missing"`) {
		t.Errorf("the function is still there:\n%s", out)
	}
}

// An audit describes only the crate that has its function, and later runs find that in the cache.
func TestWhatOneAuditCachedServesAnyLaterRun(t *testing.T) {
	b := newBench(t)
	run := func(arguments ...string) string {
		command := exec.Command("sparkaudit", append(arguments, "--impl=engine", "--spark-repo=spark", "--spark=4.2.0", "--cache-dir=cache", "--format=json")...)
		command.Dir = b.dir
		out, err := command.Output()
		if err != nil {
			t.Fatal(arguments, err)
		}
		return string(out)
	}
	runs := [][]string{{"audit", "mumble"}, {"audit", "shout"}, {"audit", "nudge"}, {"matrix"}}
	for _, later := range runs {
		b.empty()
		want := run(later...)
		for _, first := range runs {
			b.empty()
			if run(first...); run(later...) != want {
				t.Errorf("%v gives another answer after %v", later, first)
			}
		}
	}
}
