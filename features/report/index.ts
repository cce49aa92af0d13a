export { blindSpots } from "./access/blind-spots.js";
export { asGroup, roleThrough } from "./access/groups.js";
export { targetOf } from "./access/hierarchy.js";
export { allListings, type Listing, listingsOf } from "./access/person.js";
export { isGroup, isUser } from "./access/principals.js";
export { type AccessRow, isOfPeople, roleInWords, throughInWords, withoutKind } from "./access/row.js";
export { accessRows, accessTo, granted, targetNamed } from "./access/rows.js";
export { type BudgetRow, budgetRows } from "./budgets.js";
