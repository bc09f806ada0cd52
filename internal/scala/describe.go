package scala

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/eval"
	"sparkaudit/internal/scala/program"
)

// description is a function whose facts are being read.
type description struct {
	model.SparkFunction
	*reader
	entry *entry
	// parserOnly is set for a class that the registry has no way to build.
	parserOnly bool
	// switchedOff is set if the default settings refuse every call.
	switchedOff bool
	// arities are those at which the facts are read.
	arities []int
	// step is how many arguments a variadic function takes at a time; 0 for any other.
	step int
	// roots are the classes of the expressions that calls become.
	roots []*program.Template
	// shapes are the trees that calls become, by their classes.
	shapes map[string]bool
	// untraced is set if the code of some calls was not followed.
	untraced bool
	// readsMode is set once building a call has read the mode.
	readsMode bool
	// lostSetting says which setting, of those that it reads, was not found.
	lostSetting string
}

var derivedFacts = []model.Fact{
	model.FactSignature, model.FactResultType, model.FactNullable, model.FactNullIntolerant, model.FactANSI,
	model.FactCollation, model.FactTimeZone, model.FactErrors, model.FactEvaluation,
}

func (rd *reader) describe(e *entry) *description {
	d := &description{reader: rd, entry: e, shapes: map[string]bool{}}
	d.SparkFunction = model.SparkFunction{
		Name: e.name, Kind: model.Scalar, Group: e.info.Group, Since: e.info.Since,
		Registered: e.Node.Location(), Documented: e.info.Node.Span(), Nullable: model.NullableUnestablished,
	}
	if e.table {
		d.Kind = model.Table
	}
	reason := d.readClass()
	if reason == "" {
		reason = d.readArities()
	}
	if reason != "" {
		d.doubtAll(reason)
		return d
	}
	d.readKind()
	d.readSignatures()
	if !isExpression(d.roots[0]) {
		d.doubtAll("it is a plan, not an expression")
	} else {
		d.ImplicitCasts = d.implicitCasts()
		d.readNullability()
		d.readNullIntolerance()
		d.readResultType()
		d.readDeterminism()
		d.readBehaviour()
	}
	d.dropRepeatedEvidence()
	return d
}

// doubtAll gives a reason for each fact that has no evidence yet.
func (d *description) doubtAll(reason string) {
	for _, fact := range derivedFacts {
		if len(d.Evidence[fact]) == 0 {
			d.Doubt(fact, reason)
		}
	}
}

// readClass returns why nothing can be read from the registered class, if so.
func (d *description) readClass() string {
	class := d.entry.class()
	if class == nil {
		cause := eval.Obscure(d.entry.info.Class)
		if cause.Missing != nil {
			d.Class = cause.Missing.Name
		}
		reason := d.explain(cause)
		d.Doubt(model.FactClass, reason)
		return reason
	}
	d.Class = class.Name
	d.Cite(model.FactClass, d.Registered, definition(class))
	role := "expression"
	if class.Object {
		role = "builder"
	}
	return d.addClass(class, role)
}

func definition(class *program.Template) model.Location {
	at := class.Node.Get("name").Location()
	at.EndLine = class.Node.Span().EndLine
	return at
}

// addClass records a class and its ancestors, and returns why their members cannot be trusted, if so.
func (d *description) addClass(class *program.Template, role string) (reason string) {
	for _, ancestor := range class.Linearisation() {
		if damage := ancestor.Damaged(); damage != nil {
			reason = fmt.Sprintf("the grammar cannot read %s at %s", ancestor.Name, damage.Location())
		}
		d.noteClass(ancestor, role)
		role = "parent"
	}
	for _, missing := range class.MissingAncestors() {
		if isSparks(missing) {
			reason = d.lose(missing)
		}
	}
	return reason
}

func (d *description) noteClass(class *program.Template, role string) {
	at := definition(class)
	if slices.ContainsFunc(d.Classes, func(known model.Class) bool { return known.Location == at }) {
		return
	}
	d.Classes = append(d.Classes, model.Class{Name: class.Name, Role: role, Location: at})
	if at.File != d.registry.Path && !isUsual(at.File) {
		d.Problems = append(d.Problems, moved("class "+class.Name, at.File))
	}
}

func moved(step, to string) model.Problem {
	usual := sources().Directories[0]
	return model.Problem{Step: step, Path: usual, MovedTo: to, Message: fmt.Sprintf("not under %s; found by content at %s", usual, to)}
}

func lost(step, need string) model.Problem {
	usual := sources().Directories[0]
	return model.Problem{Step: step, Path: usual, Message: fmt.Sprintf("%s, but no file under %s or elsewhere defines it", need, usual)}
}

// isSparks reports whether a name that was not found should be among Spark SQL's sources.
func isSparks(missing program.Missing) bool {
	head, _, _ := strings.Cut(missing.Name, ".")
	if slices.Contains(sources().StandardNames, head) {
		return false
	}
	if from := missing.In.ImportedFrom(head); from != "" {
		return strings.HasPrefix(from, eval.Package())
	}
	return program.Capitalised(head)
}

// lose records that a class is nowhere, and returns the reason to give for what leans on it.
func (d *description) lose(missing program.Missing) string {
	problem := lost("class "+missing.Name, missing.In.Path+" uses it")
	if !slices.ContainsFunc(d.Problems, func(known model.Problem) bool { return known.Step == problem.Step }) {
		d.Problems = append(d.Problems, problem)
	}
	return "the class " + missing.Name + " was not found"
}

// explain says why a value is unknown, and records the problem if a class is lost.
func (d *description) explain(cause *eval.Unknown) string {
	if cause.Missing != nil && isSparks(*cause.Missing) {
		return d.lose(*cause.Missing)
	}
	return "it depends on " + cause.Reason() + ", which is not understood"
}

func (d *description) readKind() {
	for _, kind := range expressions().Kinds {
		if d.Kind == model.Scalar && d.roots[0].Is(kind.Trait) {
			d.Kind = kind.Kind
		}
	}
}

// citeMember gives a class's definition of a member as evidence.
func (d *description) citeMember(fact model.Fact, class *program.Template, member string) {
	if found := class.Lookup(member); len(found) > 0 {
		d.Cite(fact, found[0].Node.Location())
	}
}

// aliasKey is the same for names that are aliases of each other.
func (d *description) aliasKey() string {
	result := model.Type("")
	if d.ResultType != nil {
		result = *d.ResultType
	}
	var arities []int
	for arity := range longestCall {
		if slices.ContainsFunc(d.Signatures, func(s model.Signature) bool { return s.Takes(arity) }) {
			arities = append(arities, arity)
		}
	}
	return fmt.Sprint(d.Class, result, arities, slices.Sorted(maps.Keys(d.shapes)))
}

func (d *description) dropRepeatedEvidence() {
	for fact, places := range d.Evidence {
		var kept []model.Location
		for _, at := range places {
			kept = distinct.Append(kept, at)
		}
		d.Evidence[fact] = kept
	}
}
