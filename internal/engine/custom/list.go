package custom

import (
	"regexp"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/rules"
)

const listStep = "engine functions"

// listed is one function that the engine says it has.
type listed struct {
	at     model.Location
	stub   bool
	remark string
}

// list is the engine's functions, by name in lower case.
type list struct {
	functions map[string]listed
	unread    []model.Unread
	problems  []model.Problem
}

var (
	// listLine is a name or an operator, which may be a bullet or in quotes; then "stub" or a remark after a colon.
	listLine = rules.Pattern("^(?:[-*]\\s+)?[\"'`]?([A-Za-z_][\\w.]*|[-+*/%&|^~!<>=]{1,3})(?:\\(\\))?[\"'`]?[,;]?(?:\\s*:\\s*(.*))?$")
	comment  = rules.Pattern(`(^|\s)#.*`)
	listWord = rules.Pattern(`[a-z_]\w*`)
	stubMark = rules.Pattern(`(?i)^stub\b[\s,;:.]*`)
)

func readList(tree source.Tree, project *Project) *list {
	l := &list{functions: map[string]listed{}}
	for _, named := range project.Functions {
		files, err := tree.List(named)
		found := 0
		for i := 0; err == nil && i < len(files); i++ {
			var text string
			if text, err = tree.Read(files[i]); project.pattern != nil {
				found += l.search(files[i], text, project.pattern)
			} else {
				found += l.readLines(files[i], text)
			}
		}
		switch {
		case err != nil:
			l.problems = append(l.problems, engine.Unreadable(listStep, named, err))
		case len(files) == 0:
			l.problems = append(l.problems, lost(listStep, named, "there is no such file; restore it, or correct functions in "+ConfigName))
		case found == 0:
			l.problems = append(l.problems, lost(listStep, named, "no function's name was found in it"))
		}
	}
	return l
}

func lost(step, path, message string) model.Problem {
	return model.Problem{Step: step, Path: path, Message: message}
}

func (l *list) add(name string, function listed) {
	name = strings.ToLower(strings.TrimSpace(name))
	if earlier, known := l.functions[name]; !known || earlier.stub && !function.stub {
		l.functions[name] = function
	}
}

func (l *list) search(file, text string, pattern *regexp.Regexp) (found int) {
	line, counted := 1, 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		if start, end := match[2], match[3]; start < end {
			line, counted = line+strings.Count(text[counted:start], "\n"), start
			l.add(text[start:end], listed{at: model.Location{File: file, Line: line}})
			found++
		}
	}
	return found
}

func (l *list) readLines(file, text string) (found int) {
	for i, line := range strings.Split(strings.ReplaceAll(text, "\r", "\n"), "\n") {
		at := model.Location{File: file, Line: i + 1}
		line = strings.TrimSpace(comment().ReplaceAllString(line, ""))
		if parts := listLine().FindStringSubmatch(line); parts != nil {
			l.add(parts[1], listed{at: at, stub: stubMark().MatchString(parts[2]), remark: stubMark().ReplaceAllString(parts[2], "")})
			found++
		} else if line != "" {
			l.unread = append(l.unread, model.Unread{
				Location: at, Reason: "the line is not of the form NAME or NAME: REMARK", Functions: listWord().FindAllString(strings.ToLower(line), -1),
			})
		}
	}
	return found
}
