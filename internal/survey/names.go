package survey

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"sparkaudit/internal/spark"
)

const mostSuggestions = 5

// Resolve turns names as people type them into SQL names, without repeats. A
// name that no release registers is an error, unless a registry was not read.
func (s *Sources) Resolve(typed []string) ([]string, error) {
	unread := slices.ContainsFunc(s.Catalogs, func(c *spark.Catalog) bool { return !c.RegistryRead() })
	var names []string
	for _, given := range typed {
		name := strings.TrimSuffix(strings.ToLower(strings.Trim(strings.TrimSpace(given), "`")), "()")
		if !unread && !slices.ContainsFunc(s.Catalogs, func(c *spark.Catalog) bool { return c.Has(name) }) {
			return nil, s.unknown(name)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

// WithAliases adds the baseline's other names for the same functions.
func (s *Sources) WithAliases(names []string) []string {
	all := slices.Clone(names)
	for _, name := range names {
		if function := s.Baseline.Function(name); function != nil {
			all = append(all, function.Aliases...)
		}
	}
	return all
}

func (s *Sources) unknown(name string) error {
	var releases []string
	for _, catalog := range s.Catalogs {
		releases = append(releases, catalog.Release.Name)
	}
	return fmt.Errorf("no function %q in Spark %s%s", name, strings.Join(releases, ", "), DidYouMean(name, s.Names()))
}

// DidYouMean returns a clause that offers the choices nearest to a mistyped name, or nothing.
func DidYouMean(typed string, choices []string) string {
	distances := map[string]int{}
	var near []string
	for _, choice := range choices {
		distances[choice] = levenshtein.ComputeDistance(typed, choice)
		if distances[choice] <= max(len(typed)/3, min(2, len(typed)-1)) || len(typed) > 2 && strings.Contains(choice, typed) {
			near = append(near, choice)
		}
	}
	if len(near) == 0 {
		return ""
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return "; did you mean " + strings.Join(near[:min(len(near), mostSuggestions)], ", ") + "?"
}
