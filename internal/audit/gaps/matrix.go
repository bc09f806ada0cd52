package gaps

import (
	"fmt"
	"strings"

	"sparkaudit/internal/model"
)

// Input is what a gap matrix is made from.
type Input struct {
	Spark      *model.SparkFunction
	SparkTests model.SparkTests
	// Engine is nil when only Spark is read.
	Engine  *model.EngineFunction
	Changes []model.Change
	// ReleasesCompared is set if at least two releases that have the function were read whole.
	ReleasesCompared bool
}

// Row is a row of the matrix, with a call from Spark's tests that covers it, if there is one.
type Row struct {
	model.Gap
	Example *model.Case
}

// suite is one column's tests.
type suite struct {
	cases []model.Case
	// doubt is why a row that no case covers may be covered all the same.
	doubt string
	// absent is why the column does not apply.
	absent string
}

// Matrix returns the rows of a function's gap matrix.
func Matrix(in Input) []Row {
	f := newFunction(in)
	spark := sparkSuite(in.SparkTests)
	endToEnd, unit := engineSuites(in.Engine)
	matrix := make([]Row, 0, 2*len(f.known.Dimensions))
	for i := range f.known.Dimensions {
		d := &f.known.Dimensions[i]
		blank := model.Gap{Dimension: d.ID, Group: d.Group, Label: d.Label}
		var rows []row
		excuse, excused := f.excuse(d)
		if !excused {
			rows = f.rows(d)
			excuse = model.Cell{State: model.CellUnestablished, Reason: unknownSignature}
		}
		if len(rows) == 0 {
			if excuse.State == model.CellNotApplicable {
				blank.Applies = model.No
			}
			blank.Spark, blank.EndToEnd, blank.Unit, blank.Gap = excuse, excuse, excuse, excuse
			matrix = append(matrix, Row{Gap: blank})
		}
		for _, r := range rows {
			filled := Row{Gap: blank}
			filled.Applies, filled.Variant = model.Yes, strings.Join(r.variant, ", ")
			filled.Spark, filled.Example = f.cell(&r, spark)
			filled.EndToEnd, _ = f.cell(&r, endToEnd)
			filled.Unit, _ = f.cell(&r, unit)
			filled.Gap.Gap = gapCell(in.Engine, filled.EndToEnd)
			matrix = append(matrix, filled)
		}
	}
	return matrix
}

func sparkSuite(tests model.SparkTests) suite {
	spark := suite{cases: tests.Cases, doubt: unreadDoubt(tests.Unread)}
	if len(tests.Lost) > 0 {
		spark.doubt = fmt.Sprintf("Spark's %s files were not found", tests.Lost[0])
	}
	return spark
}

func engineSuites(engine *model.EngineFunction) (endToEnd, unit suite) {
	if engine == nil {
		none := suite{absent: "no engine was read"}
		return none, none
	}
	endToEnd = suite{cases: engine.Tests.Cases, doubt: unreadDoubt(engine.Tests.Unread)}
	if !engine.Tests.Read {
		endToEnd.doubt = "the engine's tests were not found"
	}
	switch implementation := engine.Implementation; {
	case implementation != nil:
		unit = suite{cases: implementation.UnitCases, doubt: implementation.Unestablished[model.FactUnitTests]}
	case engine.Status == model.StatusUnestablished:
		unit.doubt = engine.Reason
	default:
		unit.absent = "the engine does not have it"
	}
	return endToEnd, unit
}

func unreadDoubt(unread []model.Unread) string {
	if len(unread) == 0 {
		return ""
	}
	return fmt.Sprintf("a test that may call it was not understood (%s)", unread[0].Location)
}

// cell also returns the covering call that best serves as an example.
func (f *function) cell(r *row, tests suite) (model.Cell, *model.Case) {
	if tests.absent != "" {
		return model.Cell{State: model.CellNotApplicable, Reason: tests.absent}, nil
	}
	var example, unknown *model.Case
	count := 0
	for i := range tests.cases {
		switch call := &tests.cases[i]; f.covers(r, call) {
		case model.Yes:
			if count++; example == nil || plainness(call) > plainness(example) {
				example = call
			}
		case model.Unestablished:
			if unknown == nil {
				unknown = call
			}
		}
	}
	switch {
	case example != nil:
		return model.Cell{State: model.CellYes, Count: count, Evidence: example.Origin.Location}, example
	case tests.doubt != "":
		return model.Cell{State: model.CellUnestablished, Reason: tests.doubt}, nil
	case unknown != nil:
		return model.Cell{
			State: model.CellUnestablished, Reason: "a call may cover it, but its text does not show that",
			Evidence: unknown.Origin.Location,
		}, nil
	}
	return model.Cell{State: model.CellNo}, nil
}

// plainness prefers, as an example, a call that stands alone and succeeds.
func plainness(call *model.Case) int {
	switch {
	case !call.Whole:
		return 0
	case call.Outcome.Error:
		return 1
	}
	return 2
}

// gapCell ignores unit tests: they skip coercion, so they never close a gap.
func gapCell(engine *model.EngineFunction, endToEnd model.Cell) model.Cell {
	switch {
	case engine != nil && engine.Status.Absent():
		return model.Cell{State: model.CellYes, Reason: "the engine does not have it"}
	case endToEnd.State == model.CellYes:
		return model.Cell{State: model.CellNo}
	case endToEnd.State == model.CellNo:
		return model.Cell{State: model.CellYes}
	}
	return model.Cell{State: endToEnd.State, Reason: endToEnd.Reason}
}
