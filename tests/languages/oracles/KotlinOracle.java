// The Kotlin compiler's parser, as the oracle. `compiled.mjs` describes what it reads and prints.
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiErrorElement;
import com.intellij.psi.util.PsiTreeUtil;
import java.nio.charset.StandardCharsets;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.psi.*;

class KotlinOracle {
    static String describe(KtFile file) {
        if (PsiTreeUtil.findChildOfType(file, PsiErrorElement.class) != null) return "invalid";
        var line = new StringBuilder("valid");
        for (var function : PsiTreeUtil.findChildrenOfType(file, KtDeclarationWithBody.class)) {
            // A lambda's block has no braces of its own.
            if (function instanceof KtFunctionLiteral || function.getBodyBlockExpression() == null) continue;
            var range = function.getBodyBlockExpression().getTextRange();
            line.append(" " + range.getStartOffset() + " " + range.getEndOffset());
        }
        return line.toString();
    }

    public static void main(String[] arguments) throws Exception {
        var configuration = new CompilerConfiguration();
        configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
        var environment = KotlinCoreEnvironment.createForProduction(
            Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
        var factory = new KtPsiFactory(environment.getProject(), false);
        var input = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        for (var source : input.split("\0", -1)) System.out.println(describe(factory.createFile("a.kt", source)));
        System.exit(0);
    }
}
