.PHONY: build install dist test test-real test-runner lint fuzz bench update catalog answers

PREFIX ?= $(HOME)/.local
FUZZTIME ?= 10s
TAGS = real,runner,history,measure

build:
	go build -trimpath -ldflags '-s -w' -o bin/sparkaudit ./cmd/sparkaudit

install: build
	mkdir -p "$(PREFIX)/bin"
	install -m 755 bin/sparkaudit "$(PREFIX)/bin/sparkaudit"

dist: build
	scripts/dist.sh

# Needs no JVM, and no network beyond Go modules.
test:
	go test ./...

# Takes real Spark and DataFusion from REAL_* variables: see docs/development.md.
test-real:
	go test -tags real -run '^TestReal' -count 1 -p 1 -timeout 25m ./...

# Apart from test-real, since compiling DataFusion's runner takes eight minutes.
test-runner:
	go test -tags real,runner -run '^TestRunner' -count 1 ./test/live

lint:
	go vet -tags $(TAGS) ./...
	golangci-lint run --build-tags $(TAGS) ./...
	scripts/vet-macos.sh

fuzz:
	scripts/fuzz.sh $(FUZZTIME)

bench: build
	go test -tags measure -run '^TestBench' -count 1 -timeout 30m -v ./test/bench

# Rewrites expected outputs and generated docs. Read the diff.
update:
	UPDATE=1 go test -count 1 ./...

catalog:
	go run ./cmd/gencatalog "$${REAL_SPARK_REPO:?name a Spark repository that has the default tags}" internal/spark/builtin.catalog
	UPDATE=1 go test -count 1 -run BuiltInChanges ./internal/survey

answers:
	go run ./cmd/genanswers internal/oracle/recorded/answers.zip 3.5.8="$${REAL_PYSPARK_3_5_8:?}" 4.0.4="$${REAL_PYSPARK_4_0_4:?}" \
		4.1.3="$${REAL_PYSPARK_4_1_3:?}" 4.2.0="$${REAL_PYSPARK_4_2_0:?}"
