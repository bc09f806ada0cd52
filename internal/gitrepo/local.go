// Package gitrepo is the one door to go-git: it fetches releases into a bare
// repository, and reads commits without a checkout.
package gitrepo

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/config"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// objectCacheSize holds the bases of delta chains; go-git's default is 96 MiB for each open tree.
const objectCacheSize = 4 * cache.MiByte

// openLocal opens a bare repository, a work tree or a linked work tree.
func openLocal(dir string) (*git.Repository, *filesystem.Storage, error) {
	own := gitDir(dir)
	common := follow(filepath.Join(own, "commondir"), own, "", own)
	storage := filesystem.NewStorageWithOptions(
		dotgit.NewRepositoryFilesystem(osfs.New(own), osfs.New(common)), cache.NewObjectLRU(objectCacheSize),
		filesystem.Options{KeepDescriptors: true, AlternatesFS: osfs.New("/")},
	)
	repository, err := git.Open(plainConfig{storage}, nil)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", dir, err)
	}
	return repository, storage, nil
}

func gitDir(repository string) string {
	own := filepath.Join(repository, git.GitDirName)
	if _, err := os.Stat(own); err != nil {
		return repository
	}
	return follow(own, repository, "gitdir:", own)
}

// follow returns the directory that one of git's pointer files names, or else the fallback.
func follow(pointer, from, prefix, fallback string) string {
	text, err := os.ReadFile(pointer)
	if err != nil {
		return fallback
	}
	dir := strings.TrimSpace(strings.TrimPrefix(string(text), prefix))
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(from, dir)
}

// plainConfig hides the extensions of sparse and partial checkouts, which change
// nothing in how objects are read. go-git refuses a repository that has them.
type plainConfig struct{ *filesystem.Storage }

func (s plainConfig) Config() (*config.Config, error) {
	settings, err := s.Storage.Config()
	if err == nil {
		settings.Raw.Section("extensions").RemoveOption("worktreeConfig").RemoveOption("partialClone").RemoveOption("relativeWorktrees")
	}
	return settings, err
}

// LinkBase returns the prefix of permalinks to a revision of a repository on
// GitHub, without any credentials. It is empty for any other URL.
func LinkBase(url, revision string) string {
	match := regexp.MustCompile(`^(?:\w+://)?(?:[^/@]+@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$`).FindStringSubmatch(url)
	if match == nil {
		return ""
	}
	return "https://github.com/" + match[1] + "/blob/" + revision + "/"
}

// CheckoutLinkBase returns the LinkBase of the commit that a work tree has
// checked out. It is empty if the directory is not a clone from GitHub.
func CheckoutLinkBase(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, git.GitDirName)); err != nil {
		return "" // The tree's own files could pose as a bare repository, and point out of the tree.
	}
	repository, storage, err := openLocal(dir)
	if err != nil {
		return ""
	}
	defer storage.Close()
	remote, err := repository.Remote(git.DefaultRemoteName)
	if err != nil || len(remote.Config().URLs) == 0 {
		return ""
	}
	head, err := repository.Head()
	if err != nil {
		return ""
	}
	return LinkBase(remote.Config().URLs[0], head.Hash().String())
}
