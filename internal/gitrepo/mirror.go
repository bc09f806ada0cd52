package gitrepo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/config"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/transport"
	"github.com/go-git/go-git/v5/storage/memory"
)

// Ref is a tag or a branch of an origin.
type Ref struct {
	// Name is in full: "refs/tags/v4.2.0".
	Name string `json:"name"`
	// Hash is the tag object or the commit that it points to.
	Hash string `json:"hash"`
}

// LocalPath returns the directory that an origin names, if it is not a remote URL.
func LocalPath(origin string) (string, bool) {
	endpoint, err := transport.NewEndpoint(origin)
	if err != nil || endpoint.Protocol != "file" {
		return "", false
	}
	return endpoint.Path, true
}

// ListRefs returns the tags and branches of a URL or a local repository.
func ListRefs(ctx context.Context, origin string) ([]Ref, error) {
	var refs []Ref
	keep := func(ref *plumbing.Reference) error {
		if ref.Type() == plumbing.HashReference {
			refs = append(refs, Ref{Name: ref.Name().String(), Hash: ref.Hash().String()})
		}
		return nil
	}
	if dir, local := LocalPath(origin); local {
		_, storage, err := openLocal(dir)
		if err != nil {
			return nil, err
		}
		defer storage.Close()
		all, err := storage.IterReferences()
		if err == nil {
			err = all.ForEach(keep)
		}
		return refs, err
	}
	ctx, watch := watchSilence(ctx)
	defer watch.stop()
	all, err := git.NewRemote(memory.NewStorage(), remoteConfig(origin)).ListContext(ctx, &git.ListOptions{})
	for _, ref := range all {
		_ = keep(ref)
	}
	return refs, withoutCredentials(watch.explain(err), origin)
}

// Fetch copies the refs' commits, without their history, into the bare
// repository at dir, which it makes if need be. It returns each ref's commit.
// Only one process at a time may fetch into a repository.
func Fetch(ctx context.Context, dir, origin string, refs []Ref, progress io.Writer) ([]string, error) {
	if _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) {
		if _, err := git.PlainInit(dir, true); err != nil {
			return nil, err
		}
	}
	repository, storage, err := openLocal(dir)
	if err != nil {
		return nil, err
	}
	defer storage.Close()
	unfinished, _ := fs.Glob(os.DirFS(dir), "objects/pack/tmp_pack_*") // go-git leaves these when it is killed.
	for _, pack := range unfinished {
		_ = os.Remove(filepath.Join(dir, pack))
	}

	// Naming a local ref by its hash keeps origins that disagree about a tag apart.
	localName := func(ref Ref) string { return "refs/fetched/" + ref.Hash }
	var specs []config.RefSpec
	for _, ref := range refs {
		specs = append(specs, config.RefSpec("+"+ref.Name+":"+localName(ref)))
	}
	ctx, watch := watchSilence(ctx)
	defer watch.stop()
	// An origin that is asked for progress is never silent while it prepares the pack.
	progress = io.MultiWriter(watch, cmp.Or(progress, io.Discard))
	err = git.NewRemote(watchedStorage{storage, watch}, remoteConfig(origin)).FetchContext(ctx, &git.FetchOptions{
		RefSpecs: specs, Depth: 1, Tags: git.NoTags, Progress: progress,
	})
	if err != nil && !errors.Is(err, git.NoErrAlreadyUpToDate) {
		return nil, withoutCredentials(watch.explain(err), origin)
	}
	commits := make([]string, len(refs))
	for i, ref := range refs {
		commit, err := repository.ResolveRevision(plumbing.Revision(localName(ref)))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", ref.Name, err)
		}
		commits[i] = commit.String()
	}
	return commits, nil
}

func remoteConfig(origin string) *config.RemoteConfig {
	return &config.RemoteConfig{Name: git.DefaultRemoteName, URLs: []string{origin}}
}

// PublicName returns an origin as it may be shown or stored: a local one as an
// absolute path, and a web one without its user and password, either of which may be a token.
func PublicName(origin string) string {
	if dir, local := LocalPath(origin); local {
		return dir
	}
	endpoint, err := transport.NewEndpoint(origin)
	if err != nil || !strings.HasPrefix(endpoint.Protocol, "http") {
		return origin
	}
	endpoint.User, endpoint.Password = "", ""
	return endpoint.String()
}

func withoutCredentials(err error, origin string) error {
	endpoint, parseErr := transport.NewEndpoint(origin)
	if err == nil || parseErr != nil || endpoint.User == "" || errors.Is(err, context.Canceled) {
		return err
	}
	message := err.Error()
	for _, secret := range []string{endpoint.Password, endpoint.User} {
		if secret != "" && strings.HasPrefix(endpoint.Protocol, "http") {
			message = strings.ReplaceAll(message, secret, "xxxxx")
		}
	}
	return errors.New(message)
}
