"""Asks Spark's own expression objects about each function. Usage: ask_objects.py FUNCTIONS.json ANSWERS.json

Each documented example gives a call. Its arguments are then swapped for nullable and non-nullable
columns and for other types, in both modes and with each of the function's switches flipped.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

REFUSED = (Py4JError, PySparkException)
MODE = "spark.sql.ansi.enabled"
LONGEST_CALL = 9
OTHER_VALUES = [
    "1Y", "1S", "1", "1L", "1F", "1D", "1.5", "'1'", "true", "X'01'", "DATE'2020-01-01'", "TIMESTAMP'2020-01-01'",
    "TIMESTAMP_NTZ'2020-01-01'", "TIME'01:00:00'", "INTERVAL '1' YEAR", "INTERVAL '1' DAY", "make_interval(1)",
    "array(1)", "array(1, NULL)", "array('a')", "array(array(1), NULL)", "array(struct(1, 2), NULL)", "map(1, 1)",
    "map('a', 'a')", "struct(1)", "parse_json('1')", "st_geogfromwkb(X'01')", "st_geomfromwkb(X'01')",
]  # fmt: skip


@dataclass(frozen=True)
class Argument:
    """The numbers of an argument as written, as a non-nullable column and as a nullable one."""

    base: str
    written: int
    plain: int
    nullable: int


def split_call(sql: str, name: str) -> tuple[list[str], str] | None:
    """Finds the text of the arguments of a function's first call, and of the query's FROM clause."""
    start = re.search(rf"(?<!\w){re.escape(name)}\(", sql, re.IGNORECASE)
    if start is None:
        return None
    arguments, depth = [""], 0
    for token in re.findall(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|.""", sql[start.end() :], re.DOTALL):
        depth += (token == "(") - (token == ")")
        if depth < 0:
            break
        if token == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += token
    source = re.search(r"FROM\s+\(?VALUES.*?\w+ ?\([\w, ]+\)(?=\s*(GROUP|ORDER|$))", sql, re.DOTALL | re.IGNORECASE)
    return [re.sub(r"^\s*DISTINCT ", "", text) for text in arguments if text.strip()], source[0] if source else ""


def items(sequence: Any) -> list[Any]:
    return [sequence.apply(i) for i in range(sequence.size())]


class Prober:
    """Builds calls through the session's own registry."""

    def __init__(self, spark: Any) -> None:
        self.spark, self.session = spark, spark._jsparkSession
        self.catalyst = spark._jvm.org.apache.spark.sql.catalyst
        self.registry = self.session.sessionState().functionRegistry()
        self.identifiers = {f.funcName(): f for f in items(self.registry.listFunction().toIndexedSeq())}
        compiler = spark._jvm.org.codehaus.janino.SimpleCompiler()
        compiler.cook(Path(__file__).with_name("Describe.java").read_text(encoding="utf-8"))
        self.helper = compiler.getClassLoader().loadClass("Describe").newInstance()
        self.others = []
        for text in OTHER_VALUES:
            with suppress(*REFUSED):  # the release lacks the type
                self.others.append(self.argument(self.resolve([text], "")[0]))

    def analysed(self, sql: str) -> Any:
        return self.session.sql(sql).queryExecution().analyzed()

    def resolve(self, texts: list[str], source: str) -> list[Any]:
        if not texts:
            return []
        select = ", ".join(f"{text} AS c{i}" for i, text in enumerate(texts))
        return [alias.child() for alias in items(self.analysed(f"SELECT {select} {source}").expressions())]

    def argument(self, expression: Any) -> Argument:
        data_type = expression.dataType()
        columns = [self.helper.keep(self.catalyst.expressions.BoundReference(0, data_type, n)) for n in (False, True)]
        return Argument(re.split(r"[(< ]", data_type.catalogString())[0], self.helper.keep(expression), *columns)

    def arguments(self, sql: str, function: dict[str, Any]) -> list[Any] | None:
        """The arguments of the function's call in an example; an operator's are its object's children."""
        if call := split_call(sql, function["name"]):
            with suppress(*REFUSED):
                return self.resolve(*call)
        with suppress(*REFUSED):
            for found in self.objects(sql, function["class"]):
                return items(found.children())
        return None

    def objects(self, sql: str, class_name: str) -> Iterator[Any]:
        plans, pending = [self.analysed(sql)], []
        while plans:
            plan = plans.pop()
            plans += items(plan.children())
            pending += items(plan.expressions())
        while pending:
            expression = pending.pop()
            if expression.getClass().getSimpleName() == class_name:
                yield expression
            pending += items(expression.children())

    def lambda_samples(self, function: dict[str, Any]) -> Iterator[tuple[str, str]]:
        """Only the analyser can bind a lambda, so these calls go through SQL."""
        for sql in function["examples"]:
            if not (call := split_call(sql, function["name"])) or "->" not in call[0][-1]:
                continue
            for inputs, form in (("none", "{}"), ("all", "if(rand() < 2, {}, NULL)")):
                for body in (None, "true", "1"):
                    texts = [form.format(text) for text in call[0] if "->" not in text]
                    texts += [f"{t.split('->')[0]} -> {body}" if body else t for t in call[0] if "->" in t]
                    with suppress(*REFUSED):
                        yield inputs, self.helper.describe(self.resolve([f"{function['name']}({', '.join(texts)})"], "")[0])

    def ask(self, function: dict[str, Any]) -> dict[str, Any]:
        if function["name"] not in self.identifiers:
            return {}
        builder = self.registry.lookupFunctionBuilder(self.identifiers[function["name"]]).get()
        calls: dict[tuple[str, ...], list[Argument]] = {}
        for i, sql in enumerate(function["examples"]):
            if sql.upper().startswith("SELECT") and (found := self.arguments(sql, function)) is not None:
                arguments = [self.argument(expression) for expression in found]
                calls[(*(a.base for a in arguments), str(min(i, 8)))] = arguments
        if not function["examples"]:
            calls[()] = self.others[2:3]
        notes = Notes(self, builder)
        for settings in [{MODE: "true"}, {MODE: "false"}, *({MODE: "false", k: v} for k, v in function["flips"].items())]:
            for key, value in settings.items():
                self.spark.conf.set(key, value)
            notes.varied.clear()
            for arguments in calls.values():
                notes.vary(arguments, flipped=len(settings) > 1)
            if any("->" in sql for sql in function["examples"]):
                notes.samples |= {(inputs, len(settings) > 1, said) for inputs, said in self.lambda_samples(function)}
            for key in settings:
                self.spark.conf.unset(key)
        return notes.answer(max(calls.values(), key=len, default=[]))


class Notes:
    """What the calls of one function showed."""

    def __init__(self, prober: Prober, builder: Any) -> None:
        self.others, self.helper, self.builder = prober.others, prober.helper, builder
        self.samples: set[tuple[str, bool, str]] = set()
        self.taken: set[tuple[int, int, str]] = set()
        self.columns: set[tuple[int, int]] = set()
        self.varied: set[tuple[str, ...]] = set()

    def call(self, numbers: list[int]) -> str:
        return str(self.helper.call(self.builder, ",".join(map(str, numbers))))

    def vary(self, arguments: list[Argument], flipped: bool) -> None:
        def works(said: str) -> int:
            return 0 if said.startswith("!") else 1 if said.endswith("|") else 2

        written = [a.written for a in arguments]
        places = range(len(arguments))
        self.samples.add(("written", flipped, self.call(written)))
        best = works(self.call(written))
        free = [works(self.call([*written[:i], arguments[i].plain, *written[i + 1 :]])) >= best for i in places]
        variants = [arguments]
        if (key := tuple(a.base for a in arguments)) not in self.varied and not flipped:
            self.varied.add(key)
            for other in self.others:
                variants += [[*arguments[:i], other, *arguments[i + 1 :]] for i in places]
                variants += [[other if a.base == base else a for a in arguments] for base in set(key)]
        for variant in variants:
            said = self.call([a.plain if f else a.written for a, f in zip(variant, free)])
            if works(said) < (1 if variant is arguments else 2):
                continue
            self.samples.add(("none", flipped, said))
            if any(free):
                self.samples.add(("all", flipped, self.call([a.nullable if f else a.written for a, f in zip(variant, free)])))
            if works(said) == 2:
                self.taken |= {(len(variant), i, a.base) for i, a in enumerate(variant)}
                self.columns |= {(len(variant), i) for i in places if free[i]}

    def answer(self, longest: list[Argument]) -> dict[str, Any]:
        padded = [a.written for a in longest or self.others[2:3]]
        padded += padded[-1:] * LONGEST_CALL
        by_arity = [self.call(padded[:arity]) for arity in range(LONGEST_CALL + 1)]
        samples = [(inputs, flipped, *said.split("|", 2)) for inputs, flipped, said in self.samples if said[0] != "!"]
        return {
            "samples": [
                {"inputs": inputs, "flipped": flipped, "nullable": n == "true", "intolerant": i == "true", "type": t}
                for inputs, flipped, n, i, t in sorted(samples)
            ],
            "taken": [{"arity": n, "position": i, "type": base} for n, i, base in sorted(self.taken)],
            "columns": [{"arity": n, "position": i} for n, i in sorted(self.columns)],
            "accepted": sorted({n for n, said in enumerate(by_arity) if said[0] != "!" and said[-1] != "|"}),
            "refused": [n for n, said in enumerate(by_arity) if re.match("!(WRONG_NUM_ARGS|REQUIRED_PARAM)", said)],
        }


def main() -> None:
    spark = (
        SparkSession.builder.master("local[1]")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        .config("spark.sql.timeType.enabled", "true")
        .config("spark.sql.geospatial.enabled", "true")
        .getOrCreate()
    )
    spark.sparkContext.setLogLevel("OFF")
    spark._jvm.org.apache.spark.sql.SparkSession.setActiveSession(spark._jsparkSession)
    prober = Prober(spark)
    functions = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    answers = {
        "names": sorted(row[0] for row in spark.sql("SHOW SYSTEM FUNCTIONS").collect()),
        "ansi": spark.conf.get(MODE) == "true",
        "functions": {function["name"]: prober.ask(function) for function in functions},
    }
    Path(sys.argv[2]).write_text(json.dumps(answers), encoding="utf-8")
    spark.stop()


if __name__ == "__main__":
    main()
