.PHONY: build test test-real lint update catalog

build:
	go build -o bin/sparkaudit ./cmd/sparkaudit

# Needs no JVM, and no network beyond Go modules.
test:
	go test ./...

# Takes real Spark and DataFusion from REAL_* variables: see docs/development.md.
test-real:
	go test -tags real -run '^TestReal' -count 1 -p 1 -timeout 25m ./...

lint:
	go vet -tags real,history ./...
	golangci-lint run --build-tags real,history ./...

# Rewrites expected outputs and generated docs. Read the diff.
update:
	UPDATE=1 go test -count 1 ./...

catalog:
	go run ./cmd/gencatalog "$${REAL_SPARK_REPO:?name a Spark repository that has the default tags}" internal/spark/builtin
