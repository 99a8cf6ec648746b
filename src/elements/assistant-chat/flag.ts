/** A CMS often writes `="false"` for a switch that is off. */
export const flag = {
  fromAttribute: (value: string | null): boolean => value !== null && !/^\s*(false|0|no|off)\s*$/i.test(value),
};
