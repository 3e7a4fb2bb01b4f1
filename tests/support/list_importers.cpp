// Prints the name of each importer that Assimp was built with.

#include <assimp/Importer.hpp>
#include <assimp/importerdesc.h>

#include <cstdio>

int main() {
    const Assimp::Importer importer;
    for (std::size_t index = 0; index < importer.GetImporterCount(); ++index) {
        std::puts(importer.GetImporterInfo(index)->mName);
    }
}
