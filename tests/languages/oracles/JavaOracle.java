// javac's parser, as the oracle. `compiled.mjs` describes what it reads and prints.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.tools.*;

class JavaOracle {
    static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);

    static String describe(String source) throws Exception {
        var errors = new DiagnosticCollector<JavaFileObject>();
        var file = SimpleJavaFileObject.forSource(URI.create("string:///A.java"), source);
        var task = (JavacTask) COMPILER.getTask(null, FILES, errors, List.of("-proc:none"), null, List.of(file));
        var unit = task.parse().iterator().next();
        if (errors.getDiagnostics().stream().anyMatch(it -> it.getKind() == Diagnostic.Kind.ERROR)) return "invalid";
        var positions = Trees.instance(task).getSourcePositions();
        var line = new StringBuilder("valid");
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void none) {
                var body = tree instanceof MethodTree method ? method.getBody()
                    : tree instanceof LambdaExpressionTree lambda ? lambda.getBody() : null;
                if (body instanceof BlockTree) {
                    line.append(" " + positions.getStartPosition(unit, body) + " " + positions.getEndPosition(unit, body));
                }
                return super.scan(tree, none);
            }
        }.scan(unit, null);
        return line.toString();
    }

    public static void main(String[] arguments) throws Exception {
        var input = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        for (var source : input.split("\0", -1)) System.out.println(describe(source));
    }
}
