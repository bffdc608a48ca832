// Roslyn's parser, as the oracle. `compiled.mjs` describes what it reads and prints.
using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var input = new StreamReader(Console.OpenStandardInput(), new UTF8Encoding(false), false).ReadToEnd();
var options = new CSharpParseOptions(LanguageVersion.Preview);
foreach (var source in input.Split('\0'))
{
    var tree = CSharpSyntaxTree.ParseText(source, options);
    var bodies = tree.GetRoot().DescendantNodes().OfType<BlockSyntax>().Where(block => block.Parent
        is BaseMethodDeclarationSyntax or AccessorDeclarationSyntax
        or LocalFunctionStatementSyntax or AnonymousFunctionExpressionSyntax);
    // Code under `#if` is parsed only if its symbol is defined.
    var conditions = Regex.Matches(source, @"(?m)^\s*#(?:el)?if\b(.*)").Select(it => it.Groups[1].Value);
    var symbols = conditions.SelectMany(it => Regex.Matches(it, @"[A-Z]\w*")).Select(it => it.Value);
    var other = CSharpSyntaxTree.ParseText(source, options.WithPreprocessorSymbols(symbols));
    var isValid = tree.GetDiagnostics().Concat(other.GetDiagnostics()).All(it => it.Severity != DiagnosticSeverity.Error);
    Console.WriteLine(isValid ? "valid" + string.Concat(bodies.Select(it => $" {it.Span.Start} {it.Span.End}")) : "invalid");
}
