package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sparkaudit/internal/cache"
	"sparkaudit/internal/model"
	"sparkaudit/internal/report"
)

// The parts of the cache.
const (
	sparkPart   = "spark"
	derivedPart = "derived"
	pythonPart  = "python"
	cargoPart   = "cargo"
)

var cacheParts = []model.CachePart{
	{Name: sparkPart, Holds: "fetched releases of Spark"},
	{Name: derivedPart, Holds: "catalogs, engines' facts and live answers"},
	{Name: pythonPart, Holds: "managed Python environments"},
	{Name: cargoPart, Holds: "builds of the sqllogictest runner"},
}

// cachePart is a part's directory, or empty if there is no cache. The user may name any
// directory as the cache, so a suffix keeps these apart from whatever else it holds.
func (a *app) cachePart(name string) string {
	if a.cacheDir() == "" {
		return ""
	}
	dir, _ := filepath.Abs(filepath.Join(a.cacheDir(), name+".sparkaudit")) // The working directory was read before.
	return dir
}

func (a *app) cacheCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "cache",
		Short:   "Show what the cache holds",
		Example: "  sparkaudit cache\n  sparkaudit cache clear derived",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.showCache(nil) },
	}
	var names []string
	for _, part := range cacheParts {
		names = append(names, part.Name)
	}
	command.AddCommand(&cobra.Command{
		Use:       "clear [" + strings.Join(names, "|") + "]...",
		Short:     "Remove parts of the cache, or all of it",
		Example:   "  sparkaudit cache clear\n  sparkaudit cache clear python",
		ValidArgs: names,
		Args:      cobra.OnlyValidArgs,
		RunE: func(_ *cobra.Command, parts []string) error {
			if len(parts) == 0 {
				parts = names
			}
			return a.showCache(parts)
		},
	})
	return command
}

// showCache first removes the parts that are named.
func (a *app) showCache(cleared []string) error {
	format, err := a.prepare(commonFormats)
	if err != nil {
		return err
	}
	if a.cacheDir() == "" {
		return errors.New("there is no cache directory; pass --cache-dir")
	}
	usage := model.CacheUsage{Dir: a.cacheDir(), Parts: slices.Clone(cacheParts)}
	for i, part := range usage.Parts {
		dir := a.cachePart(part.Name)
		if slices.Contains(cleared, part.Name) {
			if err := os.RemoveAll(dir); err != nil {
				return err
			}
		}
		_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error { // What is not there holds nothing.
			if err == nil && entry.Type().IsRegular() {
				if info, err := entry.Info(); err == nil {
					usage.Parts[i].Bytes += info.Size()
				}
			}
			return nil
		})
	}
	return a.emit(format, func(out report.Output) error { return report.Cache(out, usage) })
}

// cacheDir is empty if the user has no cache directory.
func (a *app) cacheDir() string {
	if a.settings.cacheDir != "" {
		return a.settings.cacheDir
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(base, "sparkaudit")
}

func (a *app) store() *cache.Store {
	if a.cache == nil && a.cacheDir() != "" {
		a.cache = cache.Open(a.cachePart(derivedPart), a.warn)
	}
	return a.cache
}
