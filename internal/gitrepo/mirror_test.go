package gitrepo

import (
	"errors"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// newOrigin makes a repository whose tags v1 to v4 each hold their own name in dir/file.
func newOrigin(t *testing.T) string {
	dir := t.TempDir()
	script := exec.Command("sh", "-ec", `git init -q; mkdir dir
		for tag in v1 v2 v3 v4; do echo $tag >dir/file; git add .; git commit -qm $tag; git tag -am $tag $tag; done`)
	script.Dir, script.Env = dir, []string{
		"PATH=" + os.Getenv("PATH"), "GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test", "EMAIL=test@example.invalid",
	}
	if output, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return dir
}

func serve(t *testing.T, dir string) string {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(&cgi.Handler{
		Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + dir, "GIT_HTTP_EXPORT_ALL=1"},
	})
	t.Cleanup(server.Close)
	return server.URL + "/.git"
}

func TestFetchAddsTagsOneAtATimeWithoutHistory(t *testing.T) {
	dir := newOrigin(t)
	origins := []string{dir, "file://" + dir, serve(t, dir)}
	for _, script := range []string{
		`git clone -q --sparse --filter=blob:limit=1m "file://$1" "$2"`,
		`git clone -q --depth 1 "file://$1" "$2" && git -C "$2" fetch -q --depth 1 --tags`,
		`git clone -q --shared --bare "$1" "$2.git" && git -C "$2.git" worktree add -q --detach "$2"`,
	} {
		origins = append(origins, filepath.Join(t.TempDir(), "une copie é"))
		if output, err := exec.Command("sh", "-c", script, "-", dir, origins[len(origins)-1]).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	for _, origin := range origins {
		mirror := filepath.Join(t.TempDir(), "mirror")
		refs, err := ListRefs(t.Context(), origin)
		if err != nil {
			t.Fatal(err)
		}
		for i, tag := range []string{"v2", "v1", "v2", "v4", "v3"} {
			at := slices.IndexFunc(refs, func(ref Ref) bool { return ref.Name == "refs/tags/"+tag })
			commits, err := Fetch(t.Context(), mirror, origin, refs[at:at+1], nil)
			if err != nil {
				t.Fatalf("%s of %s: %v", tag, origin, err)
			}
			tree, err := OpenTree(mirror, commits[0])
			if err != nil {
				t.Fatal(err)
			}
			files, _ := tree.List("dir")
			if text, err := tree.Read("dir/file"); err != nil || text != tag+"\n" || !slices.Equal(files, []string{"dir/file"}) {
				t.Errorf("%s of %s holds %v, %q: %v", tag, origin, files, text, err)
			}
			if _, err := tree.Read("dir/file/absent"); !os.IsNotExist(err) || tree.Damage() != nil {
				t.Errorf("an absent path gave %v, and damage %v", err, tree.Damage())
			}
			_ = tree.Close()
			if _, err := OpenTree(mirror, commits[0]+"^"); i == 0 && err == nil {
				t.Errorf("the history of %s was fetched", origin)
			}
		}
	}
}

func TestCredentialsAreNeverShown(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusInternalServerError)
	}))
	defer server.Close()
	for _, credentials := range []string{"name:s3cret@", "s3cret@"} {
		origin := strings.Replace(server.URL, "//", "//"+credentials, 1) + "/spark"
		if _, err := ListRefs(t.Context(), origin); err == nil || strings.Contains(err.Error()+PublicName(origin), "s3cret") {
			t.Errorf("%s: %v", PublicName(origin), err)
		}
	}
}

func TestASilentOriginIsAnError(t *testing.T) {
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 50 * time.Millisecond
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer server.Close()
	_, listing := ListRefs(t.Context(), server.URL)
	_, fetching := Fetch(t.Context(), filepath.Join(t.TempDir(), "mirror"), server.URL, []Ref{{Name: "refs/tags/v1", Hash: "0"}}, nil)
	if !errors.Is(listing, errSilent) || !errors.Is(fetching, errSilent) {
		t.Errorf("listing: %v; fetching: %v", listing, fetching)
	}
}

func TestLinkBase(t *testing.T) {
	for url, want := range map[string]string{
		"git@github.com:a/b.c.git":         "https://github.com/a/b.c/blob/v1/",
		"https://me:token@github.com/a/b/": "https://github.com/a/b/blob/v1/",
		"https://github.com.example/a/b":   "",
		"https://github.com/a/b)[x](y":     "",
	} {
		if got := LinkBase(url, "v1"); got != want {
			t.Errorf("%s gives %q", url, got)
		}
	}
}
