package model

// GroupBy gathers items by key, in the order in which the keys first appear.
func GroupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	positions := map[K]int{}
	for _, item := range items {
		name := key(item)
		at, seen := positions[name]
		if !seen {
			at = len(groups)
			positions[name], groups = at, append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	return groups
}
