// What the package exports of this area.
export {};
