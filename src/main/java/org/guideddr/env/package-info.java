/** Tasks and their named parameters. */
package org.guideddr.env;
