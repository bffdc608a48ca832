//! Reads the output of test runners, compilers and linters.
