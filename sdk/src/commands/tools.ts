export const commandTools = {};
