package worker

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"sparkaudit/internal/model"
)

const roleVariable = "WORKER_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "child":
		serve()
	case "parent":
		var pid []string
		_ = child().Call(context.Background(), []string{"spawn"}, &pid)
		fmt.Println(pid[0])
		time.Sleep(time.Minute)
	default:
		m.Run()
	}
}

// serve echoes each batch of words, after doing what they say.
func serve() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var words []string
		_ = json.Unmarshal(lines.Bytes(), &words)
		for i, word := range words {
			switch word {
			case "crash":
				os.Exit(7)
			case "abort":
				fmt.Fprintln(os.Stderr, "memory allocation of 99 bytes failed")
				os.Exit(1)
			case "hang":
				time.Sleep(time.Minute)
			case "grow":
				held := bytes.Repeat([]byte{1}, 300<<20)
				time.Sleep(time.Minute)
				words[i] = string(held[:1])
			case "shout":
				fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 1<<18))
			case "babble":
				fmt.Println("hello")
			case "spawn":
				grandchild := exec.Command("sleep", "60")
				_ = grandchild.Start()
				words[i] = fmt.Sprint(grandchild.Process.Pid)
			}
		}
		_ = json.NewEncoder(os.Stdout).Encode(words)
	}
}

func child() *Worker {
	return &Worker{
		Spec:  Spec{Name: "echo", Argv: os.Args[:1], Env: []string{roleVariable + "=child"}, Limits: Limits{Time: time.Minute, Memory: 200 << 20}},
		Greet: func(call Caller) error { return call([]string{}, new([]string)) },
	}
}

func trace(t *testing.T, w *Worker, words ...string) ([]string, error) {
	defer w.Close()
	return Trace(words, func(batch []string) (answers []string, err error) {
		err = w.Call(t.Context(), batch, &answers)
		return answers, err
	}, func(word string, death *Death) string { return word + ":" + string(death.Kind) })
}

func TestEachDeathIsTracedToItsQuestion(t *testing.T) {
	got, err := trace(t, child(), "a", "crash", "shout", "b", "c", "abort", "grow", "d")
	if want := []string{"a", "crash:crash", "shout", "b", "c", "abort:memory", "grow:memory", "d"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	hasty := child()
	hasty.Time = time.Second
	if got, err = trace(t, hasty, "hang"); err != nil || got[0] != "hang:hang" {
		t.Errorf("got %v, %v; want a hang", got, err)
	}
}

func TestADeadEngineIsAnError(t *testing.T) {
	stillborn, missing := child(), child()
	stillborn.Greet = func(call Caller) error { return call([]string{"crash"}, new([]string)) }
	missing.Argv = []string{"./no-such-program"}
	for want, test := range map[string]struct {
		worker *Worker
		words  []string
	}{
		"exit status 7":        {stillborn, []string{"a"}},
		"no-such-program":      {missing, []string{"a"}},
		`response "hello"`:     {child(), []string{"babble"}},
		"50 requests in a row": {child(), slices.Repeat([]string{"crash"}, maxDeaths)},
	} {
		if _, err := trace(t, test.worker, test.words...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func awaitEnd(t *testing.T, pid string) {
	for range 200 {
		if state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output(); len(state) == 0 || state[0] == 'Z' {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Errorf("process %s is still running", pid)
}

func TestCancellingLeavesNothing(t *testing.T) {
	w := child()
	var pid []string
	if err := w.Call(t.Context(), []string{"spawn"}, &pid); err != nil {
		t.Fatal(err)
	}
	scratch := w.process.scratch
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := w.Call(ctx, []string{"hang"}, new([]string)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	awaitEnd(t, pid[0])
	if _, err := os.Stat(scratch); err == nil {
		t.Errorf("%s is left", scratch)
	}
}

func TestKillingTheParentLeavesNothing(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), roleVariable+"=parent")
	output, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	var pid string
	if _, err := fmt.Fscan(output, &pid); err != nil {
		t.Fatal(err)
	}
	_ = parent.Process.Signal(syscall.SIGKILL)
	_ = parent.Wait()
	awaitEnd(t, pid)
}

func TestRun(t *testing.T) {
	spec := Spec{Argv: []string{"sh", "-c", "cat given; echo oops >&2; exit 4"}, Files: map[string]string{"given": "text"}}
	if got, err := Run(t.Context(), spec); err != nil || string(got.Stdout) != "text" || got.Stderr != "oops\n" || got.ExitCode != 4 {
		t.Errorf("got %+v, %v", got, err)
	}
	_, err := Run(t.Context(), Spec{Argv: []string{"sh", "-c", "kill -s KILL $$"}})
	if death, died := errors.AsType[*Death](err); !died || death.Kind != model.Crashed {
		t.Errorf("got %v, want a crash", err)
	}
}
