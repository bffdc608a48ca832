// Go's own parser, as the oracle: it reads a JSON array of sources, and describes each.
package main

import (
	"encoding/json"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
)

// Offsets are bytes, just inside the braces.
type function struct {
	Start int `json:"start"`
	End   int `json:"end"`
	Line  int `json:"line"`
}

type description struct {
	Valid     bool       `json:"valid"`
	Formatted bool       `json:"formatted"`
	Functions []function `json:"functions"`
}

func describe(source string) description {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "a.go", source, parser.SkipObjectResolution)
	if err != nil {
		return description{}
	}
	formatted, _ := format.Source([]byte(source))
	result := description{true, string(formatted) == source, []function{}}
	ast.Inspect(file, func(node ast.Node) bool {
		var body *ast.BlockStmt
		switch it := node.(type) {
		case *ast.FuncDecl:
			body = it.Body
		case *ast.FuncLit:
			body = it.Body
		}
		if body != nil {
			open, end := files.PositionFor(body.Lbrace, false), files.PositionFor(body.Rbrace, false)
			result.Functions = append(result.Functions, function{open.Offset + 1, end.Offset, open.Line})
		}
		return true
	})
	return result
}

func main() {
	var sources []string
	if err := json.NewDecoder(os.Stdin).Decode(&sources); err != nil {
		panic(err)
	}
	results := []description{}
	for _, source := range sources {
		results = append(results, describe(source))
	}
	json.NewEncoder(os.Stdout).Encode(results)
}
