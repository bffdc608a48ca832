export const searchTools = {};
