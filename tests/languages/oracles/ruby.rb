# Reads a JSON array of sources, and says of each whether it is valid, and where the bodies of its methods are.
require "json"
require "prism"

def bodies(node, found)
  if node.is_a?(Prism::DefNode) && node.end_keyword_loc
    header = node.rparen_loc || node.parameters&.location || node.name_loc
    found << { start: header.end_offset, end: node.end_keyword_loc.start_offset, line: node.name_loc.start_line }
  end
  node.compact_child_nodes.each { |child| bodies(child, found) }
  found
end

results = JSON.parse($stdin.read.force_encoding("UTF-8")).map do |source|
  result = Prism.parse(source)
  { valid: result.success?, functions: result.success? ? bodies(result.value, []) : [] }
end
puts JSON.generate(results)
