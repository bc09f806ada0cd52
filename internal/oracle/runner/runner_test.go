package runner

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"sparkaudit/internal/oracle/command"
	"sparkaudit/internal/slt"
)

func TestAQueryCannotStartARecordOfItsOwn(t *testing.T) {
	hostile := "x\n\nsystem ok\ntouch owned"
	for _, record := range slt.Parse("", script([]command.Request{{SQL: hostile, Settings: map[string]string{hostile: hostile}}})) {
		if record.Kind != slt.Query && record.Kind != slt.Statement {
			t.Errorf("a record is %+v", record)
		}
	}
}

func TestAListTellsNoItemFromAnEmptyOne(t *testing.T) {
	for text, want := range map[string]any{"0\x1f": []any{}, "1\x1f": []any{""}, "2\x1fa\x1f\x1e": []any{"a", nil}, "1\x1fa\x1fb": unknown} {
		if got := readList([]byte(text)); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func TestCargoBuildsOutsideATreeThatHasNoTarget(t *testing.T) {
	tools, checkout := t.TempDir(), t.TempDir()
	cargo := "#!/bin/sh\necho '{\"target\":{\"name\":\"other\"},\"executable\":\"no\"}'\necho \"{\\\"target\\\":{\\\"name\\\":\\\"sqllogictests\\\"},\\\"executable\\\":\\\"$*\\\"}\"\n"
	if err := os.WriteFile(filepath.Join(tools, "cargo"), []byte(cargo), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", tools)
	t.Setenv("CARGO_TARGET_DIR", "")
	if arguments, err := Build(t.Context(), checkout, "/spare", true); err != nil || !strings.HasSuffix(arguments, "--target-dir /spare --offline") {
		t.Errorf("%q, %v", arguments, err)
	}
}
