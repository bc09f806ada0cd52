package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"sparkaudit/internal/gitrepo"
	"sparkaudit/internal/spark"
	"sparkaudit/internal/survey"
)

// sources opens the chosen releases of Spark, and the engine if there is one.
func (a *app) sources(ctx context.Context) (*survey.Sources, error) {
	var found *engineTree
	if a.settings.impl != "" {
		var err error
		if found, err = a.findEngine("--impl", a.settings.impl); err != nil {
			return nil, err
		}
	}
	return a.sourcesWith(ctx, found)
}

// sourcesWith takes nil for no engine.
func (a *app) sourcesWith(ctx context.Context, found *engineTree) (*survey.Sources, error) {
	sources, err := a.openSpark(ctx, (*spark.Library).Open)
	if err == nil && found != nil {
		sources.Engine, sources.EngineLinks = a.openReader(found, sources), gitrepo.CheckoutLinkBase(a.settings.impl)
	}
	return sources, err
}

// chosenReleases returns the releases to read, oldest first, and the baseline among them.
func (s *settings) chosenReleases() (releases []string, baseline string) {
	for _, name := range s.releases {
		if name = spark.Normalise(name); name != "" {
			releases = append(releases, name)
		}
	}
	if len(releases) == 0 {
		releases = slices.Clone(spark.Known().Defaults)
	}
	if baseline = spark.Normalise(s.baseline); baseline != "" {
		releases = append(releases, baseline)
	}
	slices.SortFunc(releases, spark.CompareReleases)
	if slices.Contains(releases, spark.Known().Baseline) {
		baseline = cmp.Or(baseline, spark.Known().Baseline)
	}
	return slices.Compact(releases), cmp.Or(baseline, releases[len(releases)-1])
}

// opener is spark.Library.Open or spark.Library.Sync.
type opener func(*spark.Library, context.Context, []string) ([]*spark.Catalog, error)

func (a *app) openSpark(ctx context.Context, open opener) (*survey.Sources, error) {
	releases, baseline := a.settings.chosenReleases()
	library := &spark.Library{CacheDir: a.cachePart(sparkPart), Store: a.store(), Origin: a.settings.sparkRepo, Progress: a.stderr}
	switch {
	case a.settings.offline:
		library.Offline = "--offline is set"
	case a.settings.releasesFromTree:
		library.Offline = "a " + configName + " in the audited tree may not cause a download; run 'sparkaudit sync' first"
	}
	catalogs, err := open(library, ctx, releases)
	if _, mistyped := errors.AsType[*spark.ReleaseError](err); mistyped {
		return nil, a.settings.blame("spark", err)
	}
	if err != nil {
		return nil, incomplete(err)
	}
	// "3.4" and "3.4.4" may have turned out to be one release.
	sources := &survey.Sources{Baseline: catalogs[slices.Index(releases, baseline)], ToolVersion: version(), Store: a.store(), Profile: a.profile()}
	for _, catalog := range catalogs {
		if catalog.Release.Name == sources.Baseline.Release.Name {
			catalog = sources.Baseline
		}
		sources.Catalogs = append(sources.Catalogs, catalog)
	}
	byName := func(a, b *spark.Catalog) int { return spark.CompareReleases(a.Release.Name, b.Release.Name) }
	slices.SortFunc(sources.Catalogs, byName)
	sources.Catalogs = slices.CompactFunc(sources.Catalogs, func(a, b *spark.Catalog) bool { return byName(a, b) == 0 })
	return sources, nil
}
