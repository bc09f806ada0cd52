package recorded

import (
	"sparkaudit/internal/cache"
	"sparkaudit/internal/model"
)

// callTable is one function's calls, with each distinct argument stored once.
type callTable struct {
	Kind      model.FunctionKind
	Arguments []model.Argument
	Calls     []call
}

type call struct {
	_         struct{} `cbor:",toarray"`
	Arguments []int
	Target    model.Type
	Settings  map[string]string
}

func tabulate(calls []model.Case) (table callTable) {
	positions := map[string]int{}
	for _, c := range calls {
		row := call{Target: c.Target, Settings: c.Settings}
		for _, a := range c.Arguments {
			key := string(cache.Encode(a))
			if _, seen := positions[key]; !seen {
				positions[key], table.Arguments = len(table.Arguments), append(table.Arguments, a)
			}
			row.Arguments = append(row.Arguments, positions[key])
		}
		table.Kind, table.Calls = c.Kind, append(table.Calls, row)
	}
	return table
}

func (t callTable) cases(function string) []model.Case {
	calls := make([]model.Case, len(t.Calls))
	for i, row := range t.Calls {
		calls[i] = model.Case{Function: function, Kind: t.Kind, Target: row.Target, Settings: row.Settings}
		for _, position := range row.Arguments {
			calls[i].Arguments = append(calls[i].Arguments, t.Arguments[position])
		}
	}
	return calls
}
