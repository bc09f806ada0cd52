package cli

import (
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
)

// cutOff ends a response after some bytes.
type cutOff struct {
	http.ResponseWriter
	left int
}

func (c *cutOff) Write(data []byte) (int, error) {
	if len(data) > c.left {
		_, _ = c.ResponseWriter.Write(data[:c.left])
		c.ResponseWriter.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}
	c.left -= len(data)
	return c.ResponseWriter.Write(data)
}

func TestAFetchThatIsCutOffFailsAndTheNextHeals(t *testing.T) {
	b := newBench(t)
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: append([]string{"GIT_PROJECT_ROOT=" + b.dir, "GIT_HTTP_EXPORT_ALL=1"}, gitEnvironment...)}
	var limit atomic.Int64
	origin := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && limit.Load() > 0 {
			w = &cutOff{w, int(limit.Load())}
		}
		backend.ServeHTTP(w, r)
	}))
	defer origin.Close()
	if err := tagRelease(b.dir+"/spark", "v4.1.0"); err != nil {
		t.Fatal(err)
	}
	sync := func(release string) (string, int) {
		command := exec.Command("sparkaudit", "sync", "--spark-repo", origin.URL+"/spark", "--spark", release, "--cache-dir", b.dir+"/cache")
		out, _ := command.CombinedOutput()
		return string(out), command.ProcessState.ExitCode()
	}
	for i := range 8 {
		// The second release is cut off in a repository that holds the first.
		release, size := "4.1.0", int64(150)
		if i%2 == 0 {
			b.empty()
			release, size = "4.2.0", 2000
		}
		limit.Store(1 + b.random.Int64N(size))
		if out, code := sync(release); code != 3 || !strings.Contains(out, "cannot fetch") {
			t.Errorf("cut off after %d bytes: exit code %d\n%s", limit.Load(), code, out)
		}
		limit.Store(0)
		if out, code := sync(release); code != 0 {
			t.Errorf("the next run: exit code %d\n%s", code, out)
		}
	}
}
