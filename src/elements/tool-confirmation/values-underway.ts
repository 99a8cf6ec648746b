/** How many of a host's values wait for the code that checks them. Confirm would send the ones before them. */
export const valuesUnderway = { count: 0 };
