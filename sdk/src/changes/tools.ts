export const changeTools = {};
