// Package spark provides the catalog of each Spark release: built in, cached,
// or fetched and indexed.
package spark

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/gitrepo"
	"sparkaudit/rules"
)

// Releases is where Spark lives, and which of its releases are read by default.
type Releases struct {
	Origin   string   `yaml:"origin"`
	Defaults []string `yaml:"defaults"`
	Baseline string   `yaml:"baseline"`
	Oldest   string   `yaml:"oldest"`
}

// Known returns the default releases.
var Known = rules.Lazy[Releases]("spark/releases.yaml")

// ReleaseError is a release that does not exist or is not supported.
type ReleaseError struct{ message string }

func (e *ReleaseError) Error() string { return e.message }

// Normalise turns "v4.2.0" into "4.2.0", and "4.2" into the default release of
// that line if there is one. A branch's name is left alone.
func Normalise(name string) string {
	name = strings.TrimSpace(name)
	if !isVersion(strings.TrimLeft(name, "vV")) {
		return name
	}
	name = strings.TrimLeft(name, "vV")
	for _, release := range Known().Defaults {
		if strings.Count(name, ".") == 1 && strings.HasPrefix(release, name+".") {
			return release
		}
	}
	return name
}

func isVersion(name string) bool {
	return name != "" && name[0] >= '0' && name[0] <= '9' && strings.Contains(name, ".")
}

// CompareReleases orders releases, oldest first. A preview precedes its
// release, "branch-4.1" follows every 4.1 release, and other branches come last.
func CompareReleases(a, b string) int {
	return cmp.Or(slices.Compare(sortKey(a), sortKey(b)), cmp.Compare(a, b))
}

func sortKey(name string) []int {
	version, suffix, _ := strings.Cut(strings.TrimPrefix(name, "branch-"), "-")
	key := []int{math.MaxInt, math.MaxInt, math.MaxInt, 1}
	for i, part := range strings.SplitN(version, ".", 3) {
		if number, err := strconv.Atoi(part); err == nil {
			key[i] = number
		}
	}
	if suffix != "" {
		key[3] = 0
	}
	return key
}

func checkSupported(name string) error {
	if oldest := Known().Oldest; slices.Compare(sortKey(name)[:2], sortKey(oldest)[:2]) < 0 {
		return &ReleaseError{fmt.Sprintf("Spark %s is too old: releases from %s on can be read", name, oldest)}
	}
	return nil
}

// resolve finds a release among an origin's refs, and returns its full name.
// "3.4" is the newest 3.4 release.
func resolve(name, origin string, refs []gitrepo.Ref) (string, gitrepo.Ref, error) {
	for _, prefix := range []string{"refs/tags/v", "refs/tags/", "refs/heads/", "refs/remotes/origin/"} {
		if i := slices.IndexFunc(refs, func(ref gitrepo.Ref) bool { return ref.Name == prefix+name }); i >= 0 {
			return name, refs[i], nil
		}
	}
	var versions []string
	for _, ref := range refs {
		version, isTag := strings.CutPrefix(ref.Name, "refs/tags/v")
		if isTag && isVersion(version) && !strings.Contains(version, "-") {
			versions = append(versions, version)
		}
	}
	slices.SortFunc(versions, CompareReleases)
	for _, version := range slices.Backward(versions) {
		if inLine(version, name) {
			return resolve(version, origin, refs)
		}
	}
	message := fmt.Sprintf("%s has no tag v%s and no branch %s", origin, name, name)
	if len(versions) > 0 {
		message += "; its newest releases are " + strings.Join(versions[max(0, len(versions)-8):], ", ")
	}
	return "", gitrepo.Ref{}, &ReleaseError{message}
}

// inLine reports whether a version belongs to a line such as "3.4".
func inLine(version, line string) bool {
	return isVersion(line) && strings.HasPrefix(version, line+".")
}
