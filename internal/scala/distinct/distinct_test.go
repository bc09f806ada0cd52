package distinct

import (
	"slices"
	"testing"
)

func TestAppendKeepsTheFirstOfEach(t *testing.T) {
	var list []int
	for _, item := range []int{2, 1, 2, 3, 1} {
		list = Append(list, item)
	}
	if !slices.Equal(list, []int{2, 1, 3}) {
		t.Errorf("list = %v", list)
	}
}
