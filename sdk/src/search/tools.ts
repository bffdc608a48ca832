import { codeSearch } from "./code-search.js";
import { findFiles } from "./find-files.js";
import { repoMap } from "./repo-map.js";
import { searchText } from "./search-text.js";

export const searchTools = {
  repo_map: repoMap,
  find_files: findFiles,
  search_text: searchText,
  code_search: codeSearch,
};
