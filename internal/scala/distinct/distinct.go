// Package distinct keeps short lists free of repeats, in the order in which their items came.
package distinct

import "slices"

// Append adds an item to a list unless the list has it.
func Append[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
