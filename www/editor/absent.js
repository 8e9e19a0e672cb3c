// Served in place of the bundle by a build that had no npm. The pages then use plain text areas.

export const richEditor = null;
