// Package gitrepo is the one door to go-git: it fetches releases into a bare
// repository, and reads commits without a checkout.
package gitrepo

import (
	"fmt"
	"regexp"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
)

// objectCacheSize holds the bases of delta chains; go-git's default is 96 MiB for each open tree.
const objectCacheSize = 4 * cache.MiByte

// openLocal opens a bare repository, a work tree or a linked work tree.
func openLocal(dir string) (*git.Repository, *filesystem.Storage, error) {
	plain, err := git.PlainOpenWithOptions(dir, &git.PlainOpenOptions{EnableDotGitCommonDir: true})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", dir, err)
	}
	storage := filesystem.NewStorageWithOptions(
		plain.Storer.(*filesystem.Storage).Filesystem(),
		cache.NewObjectLRU(objectCacheSize),
		filesystem.Options{KeepDescriptors: true},
	)
	repository, err := git.Open(storage, nil)
	return repository, storage, err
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
