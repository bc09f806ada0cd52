package pyspark

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/oracle/worker"
)

//go:embed java/*.java
var sources embed.FS

// findJars prints where PySpark keeps Spark, without the cost of importing it.
const findJars = `import importlib.util as u; s = u.find_spec("pyspark"); print(s.submodule_search_locations[0] if s else "")`

// openedPackages are the packages of java.base that Spark's own launcher opens to it.
var openedPackages = []string{
	"java.lang", "java.lang.invoke", "java.lang.reflect", "java.io", "java.net", "java.nio", "java.util",
	"java.util.concurrent", "java.util.concurrent.atomic", "jdk.internal.ref", "sun.nio.ch", "sun.nio.cs",
	"sun.security.action", "sun.util.calendar",
}

var jvmOptions = []string{
	"-Xmx1g", "-Xms1g", "-Xss4m", "-XX:+UseSerialGC", "-XX:-UsePerfData",
	// The optimising compiler takes a minute over Spark, and repays that only after some 300,000 calls.
	"-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=160m",
	// Errors are answers: each must keep its message, and none needs its stack.
	"-XX:-OmitStackTraceInFastThrow", "-XX:MaxJavaStackTraceDepth=24",
	"-Duser.timezone=UTC", "-Duser.language=en", "-Duser.country=US", "-Dfile.encoding=UTF-8",
	"-Djava.io.tmpdir=.", "-Dlog4j2.configurationFile=log4j2.properties", "-Djdk.reflect.useDirectMethodHandle=false",
	"-Dspark.master=local[1]", "-Dspark.app.name=sparkaudit", "-Dspark.ui.enabled=false",
	"-Dspark.driver.host=127.0.0.1", "-Dspark.driver.bindAddress=127.0.0.1",
	"-Dspark.buffer.pageSize=64k", "-Dspark.shuffle.sort.initialBufferSize=64", "-Dspark.sql.shuffle.partitions=1",
	"-Dspark.unsafe.sorter.spill.reader.buffer.size=1m", "-Dspark.cleaner.referenceTracking=false",
	"-Dspark.sql.timeType.enabled=true", "-Dspark.sql.runSQLOnFiles=false", "-Dspark.sql.artifact.isolation.enabled=false",
}

// launch says how to start the JVM of a Python's PySpark. No Python stays running.
func launch(ctx context.Context, options Options) (worker.Spec, error) {
	java, err := FindJava()
	if err != nil {
		return worker.Spec{}, err
	}
	jars, err := jarsOf(ctx, options.Python)
	if err != nil {
		return worker.Spec{}, err
	}
	limits := worker.Limits{Time: cmp.Or(options.Limits.Time, 30*time.Second), Memory: cmp.Or(options.Limits.Memory, 3<<30)}
	argv := append([]string{java}, jvmOptions...)
	for _, name := range openedPackages {
		argv = append(argv, "--add-opens=java.base/"+name+"=ALL-UNNAMED")
	}
	argv = append(argv,
		fmt.Sprintf("-Dsparkaudit.callMillis=%d", limits.Time.Milliseconds()/6), fmt.Sprintf("-Dsparkaudit.maxResult=%d", wire.MaxResult),
		"-cp", filepath.Join(jars, "*"), "org.codehaus.commons.compiler.AbstractJavaSourceClassLoader", "-sourcepath", ".", "Worker")
	files := map[string]string{"log4j2.properties": "rootLogger.level = off\n"}
	names, _ := fs.Glob(sources, "java/*") // the pattern is valid
	for _, name := range names {
		text, _ := sources.ReadFile(name) // it was just listed
		files[filepath.Base(name)] = string(text)
	}
	return worker.Spec{
		Name: "Spark", Argv: argv, Files: files, Limits: limits,
		Env: []string{"SPARK_LOCAL_IP=127.0.0.1", "TZ=UTC"}, Unset: []string{"SPARK_HOME", "SPARK_CONF_DIR", "SPARK_LOCAL_DIRS", "SPARK_TESTING"},
	}, nil
}

// FindJava finds the Java that Spark's own scripts would run.
func FindJava() (string, error) {
	name := "java"
	if home := os.Getenv("JAVA_HOME"); home != "" {
		name = filepath.Join(home, "bin", "java")
	}
	java, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("a live Spark needs Java 17 or later, in JAVA_HOME or on the PATH: %w", err)
	}
	return java, nil
}

func jarsOf(ctx context.Context, python string) (string, error) {
	result, err := worker.Run(ctx, worker.Spec{Name: "Python", Argv: []string{python, "-c", findJars}, Limits: worker.Limits{Time: time.Minute}})
	if err != nil {
		return "", err
	}
	if result.ExitCode != 0 {
		return "", fmt.Errorf("%s ended with status %d when asked for its PySpark\n%s", python, result.ExitCode, worker.LastLines(result.Stderr, 5))
	}
	home := worker.LastLines(string(result.Stdout), 1)
	if home == "" {
		return "", fmt.Errorf("%s has no pyspark package", python)
	}
	// The second is where a Spark distribution keeps them, beside python/pyspark.
	for _, dir := range []string{filepath.Join(home, "jars"), filepath.Join(home, "..", "..", "jars")} {
		if found, _ := fs.Glob(os.DirFS(dir), "spark-sql_*.jar"); len(found) > 0 {
			return dir, nil
		}
	}
	return "", fmt.Errorf("the PySpark of %s is only a client: %s holds none of Spark's jars", python, home)
}
