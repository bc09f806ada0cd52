package cache

import (
	"maps"
	"slices"

	"sparkaudit/internal/parallel"
)

// Shelf holds packed values by name. They lie end to end, so that to open a shelf is to read none of them.
type Shelf[T any] struct {
	// Names are sorted, and Ends says where each one's value ends in Values.
	Names  []string
	Ends   []uint32
	Values Packed[T]
}

// Shelve packs values.
func Shelve[T any](values map[string]T) Shelf[T] {
	names := slices.Sorted(maps.Keys(values))
	packed := parallel.Map(names, func(name string) Packed[T] { return Pack(values[name]) })
	shelf := Shelf[T]{Names: names, Values: slices.Concat(packed...)}
	end := 0
	for _, value := range packed {
		end += len(value)
		shelf.Ends = append(shelf.Ends, uint32(end))
	}
	return shelf
}

// Packed is nil for a name that is not there.
func (s *Shelf[T]) Packed(name string) Packed[T] {
	at, found := slices.BinarySearch(s.Names, name)
	switch {
	case !found:
		return nil
	case at == 0:
		return s.Values[:s.Ends[0]]
	}
	return s.Values[s.Ends[at-1]:s.Ends[at]]
}

// Get gives the zero value for a name that is not there.
func (s *Shelf[T]) Get(name string) T { return s.Packed(name).Unpack() }
