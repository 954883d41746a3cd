/** The outer loop of Vuong et al.: a search over randomization distributions. */
package org.guideddr.search;
