<?php
// Reads a JSON array of sources, and says of each whether it parses, and where the bodies of its named functions are.

function bodies(array $tokens): array
{
    $code = array_values(array_filter($tokens, fn ($token) => !$token->isIgnorable()));
    [$found, $open, $line] = [[], [], null];
    foreach ($code as $index => $token) {
        if ($token->is(T_FUNCTION) && $code[$index + 1]->is(T_STRING)) {
            $line = $token->line;
        } elseif ($token->is(ord(';'))) {
            $line = null;
        } elseif ($token->is([ord('{'), T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES])) {
            $open[] = ['start' => $token->pos + 1, 'line' => $line];
            $line = null;
        } elseif ($token->is(ord('}')) && ($body = array_pop($open))['line']) {
            $found[] = $body + ['end' => $token->pos];
        }
    }
    return $found;
}

echo json_encode(array_map(function ($source) {
    try {
        return ['valid' => true, 'functions' => bodies(@PhpToken::tokenize($source, TOKEN_PARSE))];
    } catch (CompileError) {
        return ['valid' => false, 'functions' => []];
    }
}, json_decode(stream_get_contents(STDIN))));
