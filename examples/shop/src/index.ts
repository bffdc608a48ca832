export { Cart, type Item } from "./cart.js";
export { checkout } from "./checkout.js";
export { Inventory } from "./inventory.js";
export { receipt } from "./receipt.js";
