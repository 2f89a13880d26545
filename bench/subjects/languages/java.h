/* Java files as people keep them: under any name, in any package, with any name for the class. */
#ifndef FLOODBENCH_LANGUAGES_JAVA_H
#define FLOODBENCH_LANGUAGES_JAVA_H

/* "NAME.java" for the text's public class, as javac demands; NULL if it has none. */
char *java_file_name(const char *text);
/* The full name of a class under `folder` that has a main method; NULL if none has. Of several, it
 * is the one that `file_name` is named for. */
char *java_main_class(const char *folder, const char *file_name);

#endif
