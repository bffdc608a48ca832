export const graphTools = {};
